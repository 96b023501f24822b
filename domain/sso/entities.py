from domain.core.tables import TenantEntity


class IdentityProvider(TenantEntity, table=True):
    __tablename__ = "identity_providers"

    name: str
    issuer: str
    client_id: str
    sealed_secret: bytes
    creates_accounts: bool = True
