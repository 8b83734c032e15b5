"""What to tell someone on WSL 2, where Windows keeps phones out until it is set up to let them in."""

import os
import platform
from pathlib import Path
from typing import Final

from tournaments.ops.lan.adapters import output_of

# The same on every computer: it is how the Hyper-V firewall knows WSL.
_WSL_ID: Final = "{40E0AC32-46A5-438A-A0B2-2B479E8F2E90}"


def networking_mode() -> str:
    """Return WSL 2's networking mode, such as `nat` or `mirrored`, or an empty string on any other system."""
    # Docker Desktop's containers have the same kernel, but neither of WSL's own signs.
    inside = "WSL_DISTRO_NAME" in os.environ or Path("/run/WSL").exists()
    if not (inside and "microsoft-standard" in platform.release()):
        return ""
    return output_of("wslinfo", "--networking-mode").strip() or "nat"


def advice(mode: str, ip: str, port: int) -> str:
    """Return the steps that let phones reach this port, in this networking mode."""
    rule = "-DisplayName Trickbook -Direction Inbound -Protocol TCP"
    open_wsl = f"New-NetFirewallHyperVRule {rule} -LocalPorts {port} -VMCreatorId '{_WSL_ID}'"
    if mode == "mirrored":
        return f"This is WSL 2. If phones cannot reach it, run this once in PowerShell as administrator:\n  {open_wsl}"
    return f"""\
This is WSL 2, which phones cannot reach until Windows lets them in.
On Windows 11:
  1. Put these two lines in the file .wslconfig, in your Windows user folder:
       [wsl2]
       networkingMode=mirrored
  2. In PowerShell as administrator, run:
       {open_wsl}
       wsl --shutdown
  3. Start Trickbook again.
On Windows 10:
  1. In PowerShell as administrator, run these, and the first one again whenever WSL restarts:
       netsh interface portproxy add v4tov4 listenport={port} connectport={port} connectaddress={ip}
       New-NetFirewallRule {rule} -LocalPort {port}
  2. Start Trickbook again with TRICKBOOK_URL=http://ADDRESS:{port}, where ADDRESS is the wifi's, from ipconfig."""
