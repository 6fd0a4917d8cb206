"""A real sshd on 127.0.0.1, with throw-away keys and nothing of the machine's own set-up."""

import grp
import os
import pwd
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from tests.terminals import eventually

HOST = "127.0.0.1"


def unavailable(reason):
    """Skips the test, except in CI, where that must not pass for success."""
    return pytest.fail(reason) if os.environ.get("CI") == "true" else pytest.skip(reason)


def program(name):
    return shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin") or unavailable(
        f"{name} is not installed (Debian: apt-get install openssh-server tmux)"
    )


def can_give_out_terminals():
    """sshd puts each in the tty group. Some containers leave that for root alone to do."""
    ends = os.openpty()
    group = os.fstat(ends[1]).st_gid
    for end in ends:
        os.close(end)
    return os.geteuid() == 0 or grp.getgrnam("tty").gr_gid in (group, *os.getgroups())


def free_port():
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


class Server:
    def __init__(self, folder):
        self.folder = folder
        self.sshd, self.ssh, self.keygen = map(program, ("sshd", "ssh", "ssh-keygen"))
        self.port = free_port()
        if not can_give_out_terminals():
            unavailable("here sshd needs root, or the tty group, to give out a terminal")

    def __enter__(self):
        (self.folder / "known_hosts").write_text(f"[{HOST}]:{self.port} {self.new_key('host')}\n")
        settings = {
            "ListenAddress": f"{HOST}:{self.port}",
            "HostKey": self.folder / "host",
            "AuthorizedKeysFile": self.folder / "authorized_keys",
            "AuthenticationMethods": "publickey",
            "PidFile": "none",
            "StrictModes": "no",  # the temporary folder's parent is writable by all
            "UsePAM": "no",
            "PermitUserRC": "no",
            "PrintLastLog": "no",
            "PrintMotd": "no",
            "SetEnv": f"HOME={self.folder} LANG=C.UTF-8",
        }
        config, log = self.folder / "sshd_config", self.folder / "sshd.log"
        config.write_text("".join(f"{key} {value}\n" for key, value in settings.items()))
        log.touch()
        if os.geteuid() == 0:
            # Root's sshd needs this empty folder, which Debian's service makes as it starts.
            Path("/run/sshd").mkdir(0o755, exist_ok=True)
        self.process = subprocess.Popen([self.sshd, "-D", "-f", config, "-E", log])
        eventually(
            lambda: "listening" in log.read_text() or self.process.poll() is not None, "sshd starts"
        )
        assert self.process.poll() is None, log.read_text()
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()

    def new_key(self, name):
        """Returns its public half."""
        path = self.folder / name
        subprocess.run([self.keygen, "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
        return " ".join(path.with_suffix(".pub").read_text().split()[:2])

    def authorize(self, line):
        with (self.folder / "authorized_keys").open("a") as keys:
            keys.write(f"{line}\n")

    def client(self, key, *command, terminal=True):
        options = (
            f"IdentityFile={self.folder / key}",
            f"UserKnownHostsFile={self.folder / 'known_hosts'}",
            f"User={pwd.getpwuid(os.geteuid()).pw_name}",
            f"Port={self.port}",
            "IdentitiesOnly=yes",
            "IdentityAgent=none",
            "BatchMode=yes",
        )
        flags = ["-F", "none", "-tt" if terminal else "-T", *(f"-o{each}" for each in options)]
        return [self.ssh, *flags, HOST, *command]
