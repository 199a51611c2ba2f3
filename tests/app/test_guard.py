import asyncio

import httpx
import pytest
from starlette.responses import Response

from pix2code_tf.app import guard


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "localhost.example.test"},
        {"Host": "example.test", "Origin": "http://example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_other_hosts_and_origins_are_refused(client, headers):
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("/api/sample", headers=headers).status_code == 403


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost:9000"])
def test_its_own_page_is_served_under_a_policy(client, host):
    answer = client.get("/", headers={"Host": host, "Origin": f"http://{host}"})
    assert answer.status_code == 200
    assert "default-src 'none'; script-src 'self';" in answer.headers["content-security-policy"]


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_is_refused(client, chunked):
    body = bytes(guard.MAX_BODY_BYTES + 1)
    answer = client.post("/api/sample", content=iter([body]) if chunked else body)
    assert answer.status_code == 413
    assert "32 MB" in answer.json()["error"]


def guarded(app):
    return httpx.AsyncClient(transport=httpx.ASGITransport(guard.Guard(app)), base_url="http://localhost")


def test_work_past_the_bound_is_turned_away_until_there_is_room():
    async def crowd():
        entered, finish = asyncio.Semaphore(0), asyncio.Event()

        async def slow(*call):
            entered.release()
            await finish.wait()
            await Response()(*call)

        client = guarded(slow)
        waiting = [asyncio.create_task(client.post("/")) for _ in range(guard.MAX_PENDING)]
        for _ in waiting:
            await entered.acquire()
        extra = await client.post("/")
        finish.set()
        return extra, [*await asyncio.gather(*waiting), await client.post("/")]

    extra, others = asyncio.run(asyncio.wait_for(crowd(), 30))
    assert (extra.status_code, extra.headers["retry-after"]) == (503, "1")
    assert {answer.status_code for answer in others} == {200}


def test_a_stalled_upload_gives_up_its_place(monkeypatch):
    monkeypatch.setattr(guard, "UPLOAD_SECONDS", 0.2)
    monkeypatch.setattr(guard, "MAX_PENDING", 1)

    async def stalled():
        yield b"the start"
        await asyncio.sleep(30)

    async def upload_twice():
        client = guarded(Response())
        return [(await client.post("/", content=body)).status_code for body in (stalled(), b"whole")]

    assert asyncio.run(upload_twice()) == [408, 200]
