"""How a home's Neo4j Community server is configured and launched."""

import hashlib
import os
import shutil
import sys
from pathlib import Path

from becausal.schema.errors import BecausalError
from becausal.stack import ports
from becausal.stack.home import Home, ensure_secret, read_secret, write_private
from becausal.stack.installation import Installation
from becausal.stack.processes import Launch

USERNAME = "neo4j"

_JAVA_OPTIONS = (
    # The serial collector grows the heap only as live data needs it, and spends no core beside the models.
    "-XX:+UseSerialGC",
    "-Xms256m",
    "-Xmn128m",
    "-Xmx2g",
    "-XX:+UseCompactObjectHeaders",
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:-UsePerfData",
    # To size its objects, GDS would start a second Java that attaches to this one as a debugger.
    "-Djol.skipHotspotSAAttach=true",
    "-Djol.skipDynamicAttach=true",
    # Lucene compares embeddings with SIMD instructions only when it has this module.
    "--add-modules=jdk.incubator.vector",
    *(f"--add-opens=java.base/{name}=ALL-UNNAMED" for name in ("java.nio", "java.io", "sun.nio.ch")),
    "--add-opens=java.base/java.util.concurrent=ALL-UNNAMED",
    "--enable-native-access=ALL-UNNAMED",
    "--sun-misc-unsafe-memory-access=allow",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-Djava.awt.headless=true",
    "-Djava.net.preferIPv4Stack=true",
    "-Dlog4j2.disable.jmx=true",
    "-Xlog:disable",
)


def password_file(home: Home) -> Path:
    return home.secrets / "neo4j-password"


def connection(home: Home, port: int | None) -> dict[str, str]:
    return {
        "NEO4J_URI": f"bolt://{ports.LOOPBACK}:{port}",
        "NEO4J_USERNAME": USERNAME,
        "NEO4J_PASSWORD": _password(home),
    }


def prepare(home: Home, installation: Installation) -> Launch:
    port = ports.claim(home, "neo4j")
    _configure(home, installation, port)
    command = [
        str(installation.java),
        *_JAVA_OPTIONS,
        *_archive_options(home, installation),
        *os.environ.get("BECAUSAL_JAVA_OPTIONS", "").split(),
        f"--class-path={installation.neo4j}/lib/*:{installation.neo4j}/plugins/*",
        "org.neo4j.server.Neo4jCommunity",
        f"--home-dir={home.neo4j}",
        f"--config-dir={home.neo4j}/conf",
        "--console-mode",
    ]
    # Nothing is inherited: no API key, and no options meant for the machine's own Java. Java takes the
    # encoding of file names from the locale, and could not otherwise open a home with an accent in its path.
    return Launch(
        "neo4j", command, {"LC_ALL": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"}, port
    )


def keep_class_archive(home: Home, installation: Installation) -> None:
    """After a clean stop, give every home the archive that this run wrote as it ended."""
    draft = installation.class_archive.with_suffix(f".{os.getpid()}")
    try:
        shutil.move(recorded_classes(home), draft)
        draft.replace(installation.class_archive)
    except OSError:
        # There is none, or the cache is read-only or full: the next start is slower and nothing more.
        return


def recorded_classes(home: Home) -> Path:
    return home.run / "neo4j-classes.jsa"


def _archive_options(home: Home, installation: Installation) -> list[str]:
    recorded_classes(home).unlink(missing_ok=True)
    if installation.class_archive.exists():
        return [f"-XX:SharedArchiveFile={installation.class_archive}", "-XX:+VerifySharedSpaces"]
    # Relative to the home, since Java would read a "%p" in a path as its process number.
    return [f"-XX:ArchiveClassesAtExit={recorded_classes(home).relative_to(home.path)}"]


def _configure(home: Home, installation: Installation, port: int) -> None:
    for folder in ("conf", "data/dbms"):
        (home.neo4j / folder).mkdir(parents=True, exist_ok=True)
    template = Path(__file__).with_name("neo4j.conf").read_text(encoding="utf-8")
    write_private(home.neo4j / "conf/neo4j.conf", _overridden(template.format(port=port)))
    write_private(home.neo4j / "data/dbms/auth.ini", _first_user(_password(home), os.urandom(32)))
    plugins = home.neo4j / "plugins"
    if plugins.is_symlink():
        plugins.unlink()
    # A copy of the home may have turned the link into a folder.
    shutil.rmtree(plugins, ignore_errors=True)
    plugins.symlink_to(installation.neo4j / "plugins")


def _overridden(configuration: str) -> str:
    """Neo4j refuses a setting that is given twice, so the user's takes the place of ours."""
    given = [
        line.strip() for line in os.environ.get("BECAUSAL_NEO4J_SETTINGS", "").split(";") if line.strip()
    ]
    names = {line.partition("=")[0].strip() for line in given}
    kept = [line for line in configuration.splitlines() if line.partition("=")[0] not in names]
    return "\n".join([*kept, *given, ""])


def _password(home: Home) -> str:
    if (home.neo4j / "data/databases/system").exists() and not read_secret(password_file(home)):
        raise BecausalError(
            f"This home's Neo4j password is missing. Put {password_file(home)} back from a copy of the home, "
            "or restore a backup into a new home."
        )
    return ensure_secret(password_file(home))


def _first_user(password: str, salt: bytes, rounds: int = 1024) -> str:
    """What `neo4j-admin dbms set-initial-password` writes; that tool takes the password as an argument."""
    hashed = salt + password.encode()
    for _ in range(rounds):
        hashed = hashlib.sha256(hashed).digest()
    return f"{USERNAME}:SHA-256,{hashed.hex()},{salt.hex()},{rounds}:\n"
