"""What REST refuses."""

import base64
import gzip
import http.client

from conftest import LOG, OFFER, refusal, serving

SECRET = "a-secret-in-the-log"


def test_no_step_is_signed_without_the_token(dev):
    paths = dev.ok(None, "GET /openapi.json")["paths"]
    steps = [
        f"{method.upper()} {path}".replace("{id}", "1").replace("{type}", "general")
        for path, methods in paths.items()
        for method in methods
        if method != "get" and path not in ("/transactions", "/signatures/{id}")
    ]
    assert len(steps) > 40
    wrong = f"Bearer {dev.token[:-1]}"
    for route in steps:
        for credentials in [None, {"Assize-As": "alice"}, {"Authorization": wrong}]:
            refusal(dev.send(credentials, route, {}), 401)


def test_a_gateway_signs_only_for_its_operator(dev):
    route = "POST /templates/general/agreements"
    with serving(dev, "--as=dave") as gateway:
        token = {"Authorization": f"Bearer {gateway.token}"}
        client = gateway.ok(token, route, OFFER)["client"]
        assert client == dev.ok(None, "GET /accounts/dave")["account"]
        refusal(gateway.send("alice", route, OFFER), 403)
        refusal(gateway.send(token, "GET /dev/accounts"), 404)
    with serving(dev) as keyless:
        assert "no key" in refusal(keyless.send(token, route, OFFER), 403)


def test_the_nodes_credentials_are_not_shown(dev):
    with serving(
        dev, "--node", dev.node.replace("//", "//me:hidden@") + "/?key=hidden"
    ) as gateway:
        assert gateway.ok(None, "GET /chain")["node"] == dev.node


def test_evidence_goes_only_to_those_it_was_handed_to(dev):
    dev.filed(LOG.replace('"resource"', f'"x": "{SECRET}", "resource"'))
    papers = {it["kind"]: it for it in dev.ok("alice", "GET /cases/1/papers")["items"]}
    assert (papers["finding"]["is_readable"], papers["log"]["is_readable"]) == (
        True,
        False,
    )
    log = f"GET /papers/{papers['log']['item']}"
    assert SECRET in dev.ok("bob", log)["text"]
    refusal(dev.send("alice", log), 403)
    assert SECRET not in dev.send("alice", "GET /cases/1/finding").text

    statement = f"GET /papers/{papers['statement']['item']}"
    for route in [log, statement, "GET /cases/1/finding", "GET /agreements/1"]:
        refusal(dev.send(None, route), 401)
        refusal(dev.send("dave", route), 403)
    refusal(dev.send(None, "GET /agreements/1/results"), 403)
    claim = "GET /cases/1/documents/claim"
    assert "It failed." in dev.send("bob", claim).text
    assert "It failed." not in str(dev.ok(None, claim))

    # Anyone can work out a dev account's papers key.
    bob = next(
        it
        for it in dev.ok("alice", "GET /dev/accounts")["items"]
        if it["name"] == "bob"
    )
    credentials = {
        "Assize-Account": bob["account"],
        "Assize-Papers-Key": bob["papers_key"],
    }
    refusal(dev.send(credentials, log), 401)


def test_files_are_read_by_path_only_within_the_operators_folder(dev, tmp_path):
    folder = tmp_path / "logs"
    folder.mkdir()
    for file in [folder / "run.json", tmp_path / "other.json"]:
        file.write_text(LOG)
    (folder / "link.json").symlink_to(tmp_path / "other.json")

    def investigate(gateway, path):
        token = {"Authorization": f"Bearer {gateway.token}"}
        return gateway.send(
            token, "POST /investigations", {"logs": [{"path": str(path)}]}
        )

    refusal(investigate(dev, folder / "run.json"), 403)
    with serving(dev, "--files", folder) as gateway:
        assert investigate(gateway, "run.json").json()["suspects"]
        for path in ["../other.json", tmp_path / "other.json", "link.json", "."]:
            refusal(investigate(gateway, path), 404)


def test_host_origin_size_and_rate_are_bounded(dev):
    assert "--allow-host" in refusal(
        dev.send(None, "GET /", None, {"Host": "other.test"}), 403
    )
    site = {"Origin": "https://app.test"}
    assert "--allow-origin" in refusal(dev.send("alice", "GET /chain", None, site), 403)

    connection = http.client.HTTPConnection(dev.url.removeprefix("http://"), timeout=10)
    headers = {"Authorization": f"Bearer {dev.token}", "Content-Length": str(65 << 20)}
    connection.request("POST", "/verify", headers=headers)
    assert connection.getresponse().status == 413
    connection.close()
    deep = '{"request":' + "[" * 1000
    assert "recursion" in refusal(dev.send("alice", "POST /verify", data=deep), 400)

    wide = {"deliverable": [0] * 100_001}
    assert "100000 values" in refusal(dev.send("alice", "POST /verify", wide), 413)
    bomb = {"base64": base64.b64encode(gzip.compress(bytes(130 << 20), 1)).decode()}
    assert "256 MiB" in refusal(
        dev.send("alice", "POST /investigations", {"logs": [bomb] * 2}), 409
    )

    with serving(dev, "--rate=3", "--allow-origin=https://app.test") as gateway:
        preflight = gateway.send(None, "OPTIONS /agreements", None, site)
        assert preflight.headers["access-control-allow-origin"] == "https://app.test"
        flood = (gateway.send(None, "GET /templates") for _ in range(200))
        refused = next(it for it in flood if not it.ok)
        assert "3 requests a second" in refusal(refused, 429)
