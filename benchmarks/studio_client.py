"""A studio in a process of its own, asked for what its page would ask for."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from websockets.sync.client import connect

from brushwork.studio.wire import pack, unpack


class StudioClient:
    def __init__(self, address: str, process: int) -> None:
        self.address, self.process = address, process
        self._http = httpx.Client(base_url=f"{address}api/", headers={"Origin": address[:-1]}, trust_env=False)

    def post(self, route: str, content: bytes = b"") -> httpx.Response:
        return self._http.post(route, content=content, timeout=None).raise_for_status()

    def open(self, file: str) -> tuple[dict, bytes]:
        return unpack(self.post("sketches/opened", Path(file).read_bytes()).content, dict)

    def export_ink(self, file: str, side: int) -> None:
        sketch, planes = self.open(file)
        self._export({"type": "ink", "sketch": sketch}, side, planes)

    def export_oil(self, file: str, side: int) -> None:
        photo = self.post("photos", Path(file).read_bytes()).json()
        self._export({"type": "oil", "photo": photo, "request": {}}, side)

    def _export(self, job: dict, side: int, payload: bytes = b"") -> None:
        with connect(f"ws{self.address[4:]}api/export", origin=self.address[:-1], max_size=None, proxy=None) as socket:
            socket.send(pack({"job": job, "size": side, "format": "png"}, payload))
            while (news := unpack(socket.recv(), dict)[0])["type"] != "done":
                assert news["type"] != "problem", news


@contextmanager
def running_studio() -> Iterator[StudioClient]:
    launch = [sys.executable, "-c", "from brushwork.cli import main; main()", "studio", "--no-browser", "--port", "0"]
    with (
        TemporaryDirectory() as workspace,
        subprocess.Popen([*launch, "--workspace", workspace], stdout=subprocess.PIPE, text=True) as studio,
    ):
        try:
            assert studio.stdout
            (address,) = re.findall(r"http://\S+", studio.stdout.readline())
            yield StudioClient(address, studio.pid)
        finally:
            studio.terminate()
