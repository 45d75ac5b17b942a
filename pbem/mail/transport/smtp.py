"""Send mail by SMTP, and sort each refusal by whether and when to try again."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress

import aiosmtplib
from aiosmtplib import SMTPDataError, SMTPException, SMTPResponseException, SMTPServerDisconnected

from pbem.errors import BadInput, PbemError, TryLater
from pbem.mail.refusals import Step, classify, is_conclusive
from pbem.mail.transport.base import GLANCE, Deferred, OverQuota, Rejected
from pbem.mail.transport.connection import Endpoint
from pbem.settings import Settings
from pbem.text import names, times

_FAILURES = (SMTPException, OSError, ValueError)
_ONE_MAIL: dict[str, Step] = {"the recipient": "RCPT", "the mail": "DATA"}
# A server that is slow to confirm a mail has usually taken it, so giving up would send it twice.
_CONFIRMATION_WAIT = 10 * times.MINUTE  # RFC 5321, 4.5.3.2.6.
_WAIT_WHEN_STOPPING = times.MINUTE  # Less than the 90 seconds after which systemd kills.


class SmtpOutbox:
    """An outbox with its own event loop, which any one thread at a time may use."""

    def __init__(self, settings: Settings, is_stopping: Callable[[], bool] = lambda: False) -> None:
        if settings.smtp is None:
            raise BadInput("The settings have no smtp section.")
        self._account = settings.smtp
        self._sender = settings.address
        self._witnesses = settings.gms or (settings.address,)
        self._endpoint = Endpoint("smtp", settings.smtp)
        self._runner: asyncio.AbstractEventLoop | None = None
        self._client: aiosmtplib.SMTP | None = None
        self._transport: asyncio.BaseTransport | None = None
        self._is_stopping = is_stopping

    def connect(self) -> None:
        if self._client is None:
            self._loop().run_until_complete(self._connect())

    def send(self, recipient: str, message: bytes) -> None:
        if not recipient.isascii() or names.as_address(recipient) != recipient.lower():
            raise Rejected(self._endpoint.say("the recipient is not an address."))
        self._loop().run_until_complete(self._send(recipient, message))

    def close(self) -> None:
        if self._runner is not None:
            self._runner.run_until_complete(self._quit())
            self._runner.close()
            self._runner = None

    def _loop(self) -> asyncio.AbstractEventLoop:
        self._runner = self._runner or asyncio.new_event_loop()
        return self._runner

    async def _connect(self) -> aiosmtplib.SMTP:
        """Connect, start TLS and log in."""
        account, endpoint = self._account, self._endpoint
        secret = endpoint.secret() if account.secret_keys() else None
        client = self._client = aiosmtplib.SMTP(
            hostname=account.host,
            port=account.port,
            local_hostname=self._sender.rpartition("@")[2],  # Or the library waits on DNS.
            timeout=times.seconds(account.timeout),
            use_tls=account.security == "tls",
            start_tls=False,
            tls_context=None if account.security == "none" else endpoint.tls_context(),
        )
        try:
            await client.connect()
            self._transport = client.transport  # The library forgets it after a timeout.
            if account.security not in ("tls", "none"):
                await client.ehlo()
                if not client.supports_extension("starttls"):
                    raise endpoint.no_starttls()
                await client.starttls()
            if secret is not None:
                await self._log_in(client, secret)
        except BaseException as error:
            await self._drop()
            if isinstance(error, SMTPResponseException) and error.code >= 400:
                raise self._refusal("the connection", error) from None
            if isinstance(error, _FAILURES):
                raise endpoint.unreachable(error) from None
            raise
        return client

    async def _log_in(self, client: aiosmtplib.SMTP, secret: str) -> None:
        try:
            if client.is_ehlo_or_helo_needed:
                await client.ehlo()
            await self._login_method(client)(self._account.user or self._sender, secret)
        except OSError:
            raise
        except SMTPResponseException as error:
            if error.code == 421:
                raise self._refusal("the login", error) from None
            raise self._endpoint.login_refused(f"{error.code} {error.message}") from None
        except SMTPException:
            cause = (
                "no login by password is offered. Check security, use token_command, "
                "or give no password if the server needs none."
            )
            raise TryLater(self._endpoint.say(cause)) from None

    def _login_method(self, client: aiosmtplib.SMTP) -> Callable[[str, str], Awaitable[object]]:
        """Choose one way to log in. The library tries all, so a wrong password counts thrice."""
        if self._account.token_command:
            return client.auth_xoauth2
        methods = {"plain": client.auth_plain, "login": client.auth_login}
        offered = (method for name, method in methods.items() if name in client.server_auth_methods)
        return next(offered, client.login)

    async def _send(self, recipient: str, message: bytes) -> None:
        client = await self._begin(eight_bit=not message.isascii())
        stage = "the recipient"
        try:
            await client.rcpt(recipient)
            stage = "the mail"
            await self._data(client, message)
        except BaseException as error:
            if isinstance(error, SMTPResponseException) and error.code >= 400:
                refusal = self._refusal(stage, error, recipient)
                is_doubted = isinstance(refusal, Rejected) and stage == "the recipient"
                if is_doubted and not await self._takes_another(client, recipient):
                    cause = self._cause(stage, error)
                    doubt = "No GM's address is taken either, so the fault may be the provider's."
                    refusal = Deferred(f"{cause} {doubt} It will be tried again.", dropped=False)
                await self._reset(client)
                raise refusal from None
            await self._drop()  # A half-finished transaction would spoil the next mail.
            if isinstance(error, _FAILURES):
                raise Deferred(self._broke(error), dropped=True) from None
            raise

    async def _data(self, client: aiosmtplib.SMTP, message: bytes) -> None:
        """Hand over the text. The library's `data` has one timeout for both of the replies."""
        reply = await client.execute_command(b"DATA")
        if reply.code != 354:
            raise SMTPDataError(reply.code, reply.message)
        if (protocol := client.protocol) is None:
            raise SMTPServerDisconnected("Connection lost")
        lines = b"".join(line + b"\r\n" for line in message.splitlines())
        protocol.write(re.sub(rb"(?m)^\.", b"..", lines) + b".\r\n")
        hurry = asyncio.create_task(self._hang_up_on_stop())
        try:
            reply = await protocol.read_response(max(_CONFIRMATION_WAIT, client.timeout or 0))
        finally:
            hurry.cancel()
            await asyncio.wait([hurry])
        if reply.code // 100 != 2:
            raise SMTPDataError(reply.code, reply.message)

    async def _hang_up_on_stop(self) -> None:
        """Cut the wait for a confirmation short, once the program has been asked to stop."""
        while not self._is_stopping():
            await asyncio.sleep(GLANCE)
        await asyncio.sleep(_WAIT_WHEN_STOPPING)
        if isinstance(self._transport, asyncio.WriteTransport):
            self._transport.abort()

    async def _takes_another(self, client: aiosmtplib.SMTP, refused: str) -> bool:
        """Name a GM as recipient, and send nothing, to learn whether all are refused alike."""
        for address in self._witnesses:
            if address != refused:
                with suppress(*_FAILURES):
                    await client.rcpt(address)
                    return True
        return False

    async def _reset(self, client: aiosmtplib.SMTP) -> None:
        """Reset the connection after a refusal and keep it, since providers limit logins."""
        try:
            await client.rset()
        except _FAILURES:
            await self._drop()

    async def _begin(self, eight_bit: bool) -> aiosmtplib.SMTP:
        """Say MAIL FROM, which also finds out whether a held connection has died."""
        was_held = self._client is not None
        client = self._client or await self._connect()
        try:
            if eight_bit and client.is_ehlo_or_helo_needed:
                await client.ehlo()
            declare = eight_bit and client.supports_extension("8bitmime")
            await client.mail(self._sender, options=["BODY=8BITMIME"] if declare else [])
        except _FAILURES as error:
            await self._drop()
            if not isinstance(error, SMTPResponseException):
                if not was_held:
                    raise TryLater(self._broke(error)) from None
            elif not (was_held and error.code == 421):  # 421 also ends a session that is too old.
                raise self._refusal(f"the sender {self._sender}", error) from None
            return await self._begin(eight_bit)
        return client

    def _broke(self, error: BaseException) -> str:
        return self._endpoint.say(
            f"the connection broke or stalled ({self._endpoint.quote(error)}). "
            "If this lasts, check the server or raise timeout."
        )

    def _cause(self, what: str, error: SMTPResponseException) -> str:
        reply = self._endpoint.quote(f"{error.code} {error.message}")
        return self._endpoint.say(f"{what} was refused ({reply}).")

    def _refusal(self, what: str, error: SMTPResponseException, recipient: str = "") -> PbemError:
        reply, cause = f"{error.code} {error.message}", self._cause(what, error)
        kind = classify(reply, [recipient, self._sender])
        if kind == "account":
            return OverQuota(
                f"{cause} The provider limits or blocks our account. Set limits to stay within "
                "its quota, check that the login may use address, and look in the webmail."
            )
        if what in _ONE_MAIL and error.code != 421:
            if kind == "dead" and is_conclusive(reply, [recipient], self._sender, _ONE_MAIL[what]):
                return Rejected(f"{cause} Check the address.")
            return Deferred(f"{cause} It will be tried again.", dropped=False)
        if error.code < 500:
            return TryLater(f"{cause} The server asks us to try later.")
        return TryLater(f"{cause} Check security and the login, and that it may use address.")

    async def _quit(self) -> None:
        if self._client is not None:
            with suppress(*_FAILURES):
                await self._client.execute_command(b"QUIT", timeout=1)
        await self._drop()

    async def _drop(self) -> None:
        client, self._client = self._client, None
        transport, self._transport = self._transport, None
        if client is not None:
            if isinstance(transport, asyncio.WriteTransport):
                transport.abort()  # A polite TLS shutdown would wait on a stalled server.
            client.close()
            for _ in range(3):  # The loop closes the socket in callbacks, one layer a turn.
                await asyncio.sleep(0)
