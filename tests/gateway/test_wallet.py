"""A caller whose key the gateway never sees."""

import hashlib
import secrets
import subprocess

import base58
from conftest import OFFER, Gateway, refusal
from nacl.signing import SigningKey

REGISTER, PROPOSE = "POST /account/register", "POST /templates/general/agreements"


def compact(number):
    return (
        bytes([number << 2]) if number < 64 else (number << 2 | 1).to_bytes(2, "little")
    )


class Wallet:
    """A funded Ed25519 account."""

    def __init__(self, dev: Gateway) -> None:
        self.dev, self.key, self.nonce = dev, SigningKey.generate(), 0
        public = b"\x2a" + bytes(self.key.verify_key)
        checksum = hashlib.blake2b(b"SS58PRE" + public).digest()[:2]
        self.address = base58.b58encode(public + checksum).decode()
        papers_key = "0x" + secrets.token_hex(32)
        self.credentials = {
            "Assize-Account": self.address,
            "Assize-Papers-Key": papers_key,
        }
        transfer = ["assize", "account", "transfer", self.address, "2000", "--as=dave"]
        subprocess.check_output(transfer, env=dev.environment)

    def sign(self, in_hex: str) -> dict[str, str]:
        call = bytes.fromhex(in_hex[2:])
        genesis = bytes.fromhex(self.dev.ok(None, "GET /chain")["genesis"][2:])
        # Immortal and with no tip, for version 1 of the runtime and of its transactions.
        extension = b"\0" + compact(self.nonce) + b"\0"
        payload = call + extension + (1).to_bytes(4, "little") * 2 + genesis * 2
        if len(payload) > 256:
            payload = hashlib.blake2b(payload, digest_size=32).digest()
        signature = self.key.sign(payload).signature
        body = (
            b"\x84\0"
            + bytes(self.key.verify_key)
            + b"\0"
            + signature
            + extension
            + call
        )
        return {"transaction": "0x" + (compact(len(body)) + body).hex()}

    def ask(self, route: str, body: object = None) -> tuple[str, str]:
        response = self.dev.send(self.credentials, route, body)
        assert response.status_code == 202, response.text
        return (
            f"POST /signatures/{response.json()['signature_request']}",
            response.json()["call"],
        )

    def step(self, route, body=None):
        answer, call = self.ask(route, body)
        outcome = self.dev.ok(None, answer, self.sign(call))
        self.nonce += 1
        return outcome


def test_a_wallet_registers_agrees_and_reads_its_own_papers(dev):
    wallet = Wallet(dev)
    assert "register" in refusal(dev.send(wallet.credentials, PROPOSE, OFFER), 403)
    assert wallet.step(REGISTER)["is_registered"]
    assert wallet.step(PROPOSE, OFFER)["client"] == wallet.address
    dev.ok("bob", "POST /agreements/1/sign")
    assert wallet.step("POST /agreements/1/fund")["stage"] == "funded"
    document = dev.ok(wallet.credentials, "GET /agreements/1")
    assert document["service"]["description"] == OFFER["description"]

    guess = wallet.credentials | {"Assize-Papers-Key": "0x" + "00" * 32}
    assert "papers key" in refusal(dev.send(guess, "GET /agreements/1"), 403)
    refusal(dev.send(wallet.credentials, "POST /dev/clock", {"by": "1h"}), 401)
    # What the chain would refuse never reaches the wallet.
    refusal(dev.send(wallet.credentials, "POST /agreements/1/fund"), 409)


def test_a_step_takes_only_its_own_call_from_its_own_account(dev):
    wallet, other = Wallet(dev), Wallet(dev)
    _, others_call = other.ask(REGISTER)
    for forge in [lambda _: wallet.sign(others_call), other.sign]:
        answer, call = wallet.ask(REGISTER)
        refusal(dev.send(None, answer, {"transaction": "0x00"}), 409)
        assert "another" in refusal(dev.send(None, answer, forge(call)), 409)
        refusal(dev.send(None, answer, wallet.sign(call)), 404)
    for account in [wallet, other]:
        assert not dev.ok(None, f"GET /accounts/{account.address}")["is_registered"]


def test_a_retry_gets_the_same_request_and_then_the_same_answer(dev):
    wallet = Wallet(dev)

    def register():
        return dev.send(
            wallet.credentials, REGISTER, None, {"Idempotency-Key": "once"}
        ).json()

    asked = register()
    assert register() == asked
    answer = f"POST /signatures/{asked['signature_request']}"
    assert dev.ok(None, answer, wallet.sign(asked["call"])) == register()


def test_a_signed_transaction_is_relayed_and_a_forged_one_is_not(dev):
    wallet = Wallet(dev)
    signed = wallet.sign(wallet.ask(REGISTER)[1])
    text = signed["transaction"]
    forged = {"transaction": text[:-1] + ("0" if text[-1] != "0" else "1")}
    assert "signature" in refusal(dev.send(None, "POST /transactions", forged), 409)
    wallet.nonce = 1
    early = wallet.sign(wallet.ask(REGISTER)[1])
    assert "nonce" in refusal(dev.send(None, "POST /transactions", early), 409)
    dev.ok(None, "POST /transactions", signed)
    assert dev.ok(None, f"GET /accounts/{wallet.address}")["is_registered"]
