"""The C# client and its game, built by a real .NET SDK with no network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "csharp"
DOTNET = os.environ.get("AETHER_DOTNET") or shutil.which("dotnet")
QUIET = {
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "true",
    "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false",
    "DOTNET_ADD_GLOBAL_TOOLS_TO_PATH": "false",
    "DOTNET_NOLOGO": "1",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    "DOTNET_TieredPGO": "0",  # it only slows so short a build
}
PLAY = [
    ("save", "Saved."),
    ("take", "Mara walks to the square. (Fetch my purse)"),
    ("mind bram", "Robin stole the purse. (inferred)"),
    ("mind mara", "The purse's worth is 12.5."),
    ("wait", "Mara finds no purse there."),
    ("say tavern", "Mara walks to the square."),
    ("go garden", 'Bram: "Stop there, Robin!'),
    ("drop", "The purse lies here."),
    ("dance", "Try: go PLACE"),
    ("load", "The purse lies here."),
    ("mind bram", "The purse is in the market."),
    ("wait", "Mara walks to the square."),
    ("wait", "Mara walks to the market."),
    ("wait", "Mara picks up the purse."),
]


@pytest.mark.skipif(not DOTNET, reason="There is no dotnet on the PATH, or in AETHER_DOTNET. .ci/dotnet installs one.")
def test_the_game_is_built_and_played_and_leaves_nothing_running(tmp_path):
    environment = os.environ | QUIET | {"DOTNET_CLI_HOME": str(tmp_path), "TMPDIR": str(tmp_path)}

    def dotnet(*arguments, typed=""):
        command = [DOTNET, *map(str, arguments)]
        return subprocess.run(
            command, input=typed, env=environment, cwd=tmp_path, capture_output=True, text=True, timeout=300
        )

    (no_packages := tmp_path / "no-packages").mkdir()
    options = ["--disable-build-servers", "-warnaserror", "-m:1", "-p:RunAnalyzers=false", "-p:UseAppHost=false"]
    built = dotnet("build", EXAMPLE / "Market", "--artifacts-path", tmp_path, "--source", no_packages, *options)
    assert built.returncode == 0, built.stdout + built.stderr

    game = tmp_path / "bin" / "Market" / "debug" / "Market.dll"
    played = dotnet(game, sys.executable, "-m", "aether", typed="".join(f"{line}\n" for line, _ in PLAY))
    assert (played.returncode, played.stderr) == (0, "")
    replies = played.stdout.split("\n> ")[1:-1]
    for (_, expected), reply in zip(PLAY, replies, strict=True):
        assert expected in reply, played.stdout
    assert "stole" not in replies[-4], "Bram remembers a future that was abandoned."

    started_here = (each.info for each in psutil.process_iter(["cwd", "cmdline"]) if each.info["cwd"] == str(tmp_path))
    assert list(started_here) == []
    lost = dotnet(game, tmp_path / "no-aether")
    assert lost.returncode == 1 and "Is Aether installed" in lost.stderr
