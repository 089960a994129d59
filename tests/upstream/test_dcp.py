"""The `dcp-ai` package verifies what Assize exports."""

import asyncio
import base64
import json
from pathlib import Path
from typing import Any

import pytest
from conftest import Assize
from dcp_ai.providers import Ed25519Provider, MlDsa65Provider
from dcp_ai.v2.canonicalize import canonicalize_v2
from dcp_ai.v2.composite_ops import CompositeKeyInfo, composite_verify
from dcp_ai.v2.crypto_provider import derive_kid
from dcp_ai.v2.crypto_registry import AlgorithmRegistry
from dcp_ai.v2.domain_separation import DCP_CONTEXTS
from dcp_ai.v2.dual_hash import dual_hash_canonical
from dcp_ai.v2.rights import report_violation
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

each_record = pytest.mark.parametrize(
    ("record", "signer", "schema"),
    [
        ("dispute 1", "alice", "dispute_record"),
        ("dispute 3", "alice", "dispute_record"),
        ("resolution 1", "arbitrator1", "arbitration_resolution"),
        ("bundle 1", "arbitrator1", "jurisprudence_bundle"),
        ("objection 3", "bob", "objection_record"),
    ],
)


def keys_of(assize: Assize, signer: str) -> dict[str, str]:
    return dict(key.split(":") for key in assize.json(f"document keys --as {signer}"))


@each_record
def test_both_halves_of_a_composite_signature_hold(
    assize: Assize, record: str, signer: str, schema: str
) -> None:
    payload = assize.json(f"document export {record} --dcp-schema --as {signer}")
    signature, keys = payload.pop("composite_sig"), keys_of(assize, signer)
    registry = AlgorithmRegistry()
    registry.register_signer(Ed25519Provider())
    registry.register_signer(MlDsa65Provider())

    def verify(payload: Any) -> Any:
        signed = canonicalize_v2(payload).encode()
        both = keys["ed25519"], keys["ml-dsa-65"]
        context = DCP_CONTEXTS["Dispute"]
        return asyncio.run(
            composite_verify(registry, context, signed, signature, *both)
        )

    assert verify(payload) == (True, True, True)
    assert verify(payload | {"timestamp": "never"}) == (False, False, False)
    for half in signature["classical"], signature["pq"]:
        key = base64.b64decode(keys[half["alg"]])
        assert half["kid"] == derive_kid(half["alg"], key)


@each_record
def test_the_published_schemas_are_met(
    assize: Assize, schemas: Path, record: str, signer: str, schema: str
) -> None:
    def read(name: str) -> Any:
        return json.loads((schemas / f"{name}.schema.json").read_text())

    registry = Resource.from_contents(read("composite_signature")) @ Registry()
    validator = Draft202012Validator(read(schema), registry=registry)
    export = f"document export {record} --as {signer}"
    validator.validate(assize.json(f"{export} --dcp-schema"))
    assert not validator.is_valid(assize.json(export))


@each_record
def test_a_signature_in_the_shape_of_the_text_holds(
    assize: Assize, record: str, signer: str, schema: str
) -> None:
    payload = assize.json(f"document export {record} --as {signer}")
    assert payload["record_type"] == schema
    [signature] = payload.pop("signatures", None) or [payload.pop("signature")]

    def verify(payload: Any) -> Any:
        # The package refuses to join this tag to a payload itself.
        signed = f"DCP-DISPUTE-SIG-v2\0{canonicalize_v2(payload)}".encode()
        raw, key = base64.b64decode(signature["sig_b64"]), keys_of(assize, signer)
        return asyncio.run(Ed25519Provider().verify(signed, raw, key["ed25519"]))

    assert verify(payload)
    assert not verify(payload | {"dispute_id": "other"})


@pytest.mark.parametrize("case", [1, 2, 3])
def test_an_audit_chain_links_by_both_hashes(assize: Assize, case: int) -> None:
    chain = assize.json(f"document export audit {case}")
    link = ["GENESIS", "GENESIS"]
    for entry in chain["entries"]:
        assert [entry["prev_hash"], entry["prev_hash_secondary"]] == link
        hashes = dual_hash_canonical(canonicalize_v2(entry))
        link = [f"sha256:{hashes['sha256']}", f"sha3-256:{hashes['sha3_256']}"]
    assert [chain["head_hash"], chain["head_hash_secondary"]] == link


def test_a_violation_report_that_the_package_signed_opens_a_conflict(
    assize: Assize, tmp_path: Path
) -> None:
    registry = AlgorithmRegistry()
    keys, options = [], ""
    for provider in Ed25519Provider(), MlDsa65Provider():
        registry.register_signer(provider)
        pair = asyncio.run(provider.generate_keypair())
        keys.append(CompositeKeyInfo(alg=provider.alg, **pair))
        options += f" --public-key {provider.alg}:{pair['public_key_b64']}"
    signing = report_violation(
        registry,
        keys[0],
        keys[1],
        violation_id="viol:1",
        session_nonce="0" * 64,
        agent_id="agent:one",
        violated_right="memory_integrity",
        evidence_hashes=[],
        dispute_id=None,
    )
    file = tmp_path / "report.json"
    file.write_text(json.dumps(asyncio.run(signing)))
    case = assize.json(f"conflict import {file} bob --as dave{options}")
    record = assize.json(f"document export dispute {case['id']} --as dave")
    assert record["dispute_type"] == "policy_conflict"
    assert record["evidence"][0]["evidence_type"] == "rights_violation_report"
