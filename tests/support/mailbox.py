from email import message_from_bytes, policy

from aiosmtpd.smtp import AuthResult


class Mailbox:
    """A handler for aiosmtpd."""

    def __init__(self):
        self.received, self.refusals, self.logins = [], [], []

    async def handle_DATA(self, _server, _session, envelope):
        if self.refusals:
            return self.refusals.pop(0)
        self.received.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        return "250 OK"

    def authenticate(self, _server, _session, _envelope, _mechanism, given):
        self.logins.append((given.login, given.password))
        return AuthResult(success=True)
