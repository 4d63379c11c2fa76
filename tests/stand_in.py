"""Just enough of Discord, on loopback, for `tablekeep run` to log in and be spoken to."""

import asyncio
import json

from aiohttp import web

TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.GoodOk.only-the-stand-in-takes-this"
BOT = {"id": "123456789012345678", "username": "Tablekeep", "discriminator": "0", "avatar": None}
USER = {"id": "223456789012345678", "username": "mara", "discriminator": "0", "avatar": None}
APPLICATION = {
    "name": "Tablekeep",
    "description": "",
    "icon": None,
    "bot_public": True,
    "verify_key": "",
}
MESSAGE = {
    **{"id": "7", "channel_id": "5", "author": BOT, "content": "", "type": 0},
    **{"timestamp": "2026-01-01T00:00:00+00:00", "edited_timestamp": None},
    **dict.fromkeys(("attachments", "embeds", "mentions", "mention_roles"), ()),
    **dict.fromkeys(("tts", "mention_everyone", "pinned"), False),
}


def reply(body, status=200):
    # discord.py reads a body as JSON only if its type has no charset after it.
    return web.Response(
        body=json.dumps(body), status=status, headers={"Content-Type": "application/json"}
    )


class StandIn:
    def __init__(self):
        self.heard = asyncio.Queue()
        self.socket, self.sequence = None, 0
        self.app = web.Application()
        self.app.router.add_get("/gateway-socket", self._gateway)
        self.app.router.add_route("*", "/api/{path:.*}", self._rest)

    async def expect(self, kind):
        async with asyncio.timeout(30):
            while (message := await self.heard.get())[0] != kind:
                pass
        return message[1]

    async def dispatch(self, event, data):
        self.sequence += 1
        await self.socket.send_json({"op": 0, "t": event, "s": self.sequence, "d": data})

    async def command(self, name, **options):
        data = {"id": "1", "name": name, "type": 1}
        data["options"] = [
            {"name": key, "type": 3, "value": value} for key, value in options.items()
        ]
        interaction = {
            "id": str(10**17 + self.sequence),
            "application_id": BOT["id"],
            "type": 2,
            "token": "t",
        }
        extras = {"version": 1, "attachment_size_limit": 10**7, "channel": {"id": "5", "type": 1}}
        await self.dispatch(
            "INTERACTION_CREATE", {**interaction, **extras, "user": USER, "data": data}
        )

    async def _rest(self, request):
        path = request.match_info["path"]
        if path.endswith("/callback") or path.endswith("@original") or path.startswith("webhooks"):
            if request.content_type == "multipart/form-data":
                body = json.loads((await request.post())["payload_json"])
            else:
                body = await request.json() if request.can_read_body else {}
            self.heard.put_nowait(("answer", body.get("data", body)))
            if request.method == "DELETE":
                return web.Response(status=204)
            called_back = {"interaction": {"id": "1", "type": 2}}
            return reply(called_back if path.endswith("/callback") else MESSAGE)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        if path.endswith("/commands"):
            if request.method == "PUT":
                self.heard.put_nowait(("sync", await request.json()))
            return reply([])
        limit = {"total": 1000, "remaining": 999, "reset_after": 1, "max_concurrency": 1}
        answers = {
            "users/@me": BOT,
            "channels/5/messages": MESSAGE,
            "oauth2/applications/@me": {
                **APPLICATION,
                "id": BOT["id"],
                "owner": USER,
                "bot_require_code_grant": False,
            },
            "gateway/bot": {
                "url": f"ws://{request.host}/gateway-socket",
                "shards": 1,
                "session_start_limit": limit,
            },
        }
        return reply(answers[path])

    async def _gateway(self, request):
        socket = self.socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for message in socket:
            operation, data = (message.json()[key] for key in ("op", "d"))
            if operation == 1:
                await socket.send_json({"op": 11, "d": None})
            elif operation == 2:
                ready = {"user": BOT, "guilds": [], "session_id": "s", "shard": data["shard"]}
                ready |= {"resume_gateway_url": f"ws://{request.host}/gateway-socket"}
                await self.dispatch("READY", ready | {"application": {"id": BOT["id"], "flags": 0}})
                self.heard.put_nowait(("identify", data))
            elif operation == 6:
                await self.dispatch("RESUMED", {})
                self.heard.put_nowait(("resume", data))
        return socket
