from ipaddress import IPv4Address, IPv6Address, ip_network

from domain.core.settings import parse_networks

Address = IPv4Address | IPv6Address

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
_SPECIAL = ip_network("192.0.0.0/24")  # older Pythons count most of it as public


def is_public(address: Address) -> bool:
    address = _unwrapped(address)
    is_routed = address in _GLOBAL_UNICAST if address.version == 6 else address not in _SPECIAL
    return is_routed and address.is_global and not address.is_multicast


def is_among(address: Address, ranges: str) -> bool:
    return any(_unwrapped(address) in network for network in parse_networks(ranges))


def _unwrapped(address: Address) -> Address:
    """Some IPv6 forms carry an IPv4 address, which is where the packets end up."""
    if isinstance(address, IPv4Address):
        return address
    translated = IPv4Address(int(address) & 0xFFFFFFFF) if address in _NAT64 else None
    return address.ipv4_mapped or address.sixtofour or translated or address
