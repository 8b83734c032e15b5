"""The laptop's address: choosing it, following it, and saying so. Every adapter here is a mock."""

import io
import re
import socket
import sys
from datetime import timedelta

import ifaddr
import pytest
from django.urls import reverse
from websockets.sync.client import connect

from tests.club import ClubNight, Phone
from tests.processes import PASSWORD, ROOT, Server, eventually
from tests.routes import ROUTES, World, visit
from tests.tournaments.competition.group_links.posted_link import PostedLink
from tournaments.common import address
from tournaments.common.web.qr import qr_code, qr_code_as_text
from tournaments.management.commands import serve
from tournaments.ops.lan import adapters, watching, wsl

WARNING = "Phones cannot use this code"
WIFI, HALL, CABLE = ("wlan0", "10.0.0.7/24", 600), ("wlan0", "172.20.1.9/24", 600), ("eth0", "10.1.0.2/24", 100)
DOCKER, VPN = ("docker0", "172.17.0.1/16", None), ("tun0", "192.168.200.2/24", 50)


@pytest.fixture
def network(monkeypatch, settings, tmp_path):
    """Sets the adapters, each as its name, its address, and the metric of its default route if it has one."""
    settings.DATA_FOLDER = tmp_path
    monkeypatch.setattr(adapters, "_LINUX_ROUTES", tmp_path / "route")

    def plug(*given):
        found = [("lo", "127.0.0.1/8", None), *given]
        listed = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip.split("/")[0], int(ip.split("/")[1]), name)])
            for name, ip, _ in found
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
        routes = [f"{name} 00000000 0100000A 0003 0 0 {metric} 00000000 0 0 0" for name, _, metric in given if metric]
        routes += [f"{name} 0000000A 00000000 0001 0 0 0 00FFFFFF 0 0 0" for name, *_ in given]
        (tmp_path / "route").write_text("\n".join(["Iface Destination Gateway", *routes]))
        return adapters.find_adapters()

    return plug


@pytest.mark.parametrize(
    ("given", "best"),
    [
        ([("corp0", "192.168.9.2/24", None), DOCKER, WIFI], "10.0.0.7"),
        ([VPN, WIFI], "10.0.0.7"),
        ([("mullvad-pl", "192.168.3.3/32", 10), WIFI], "10.0.0.7"),
        ([WIFI, CABLE], "10.1.0.2"),
        # A hotspot with no internet has no default route.
        ([("tailscale0", "10.0.0.1/10", None), ("wlan0", "10.42.0.1/24", None)], "10.42.0.1"),
        ([("eth0", "169.254.3.3/16", None), DOCKER], "172.17.0.1"),
    ],
)
def test_the_default_routes_real_adapter_comes_first(network, given, best):
    assert network(*given)[0].ip == best


def test_on_macos_the_routes_come_from_netstat(network, monkeypatch, tmp_path):
    network(("utun4", "10.8.0.2/24", None), ("en5", "192.168.2.1/24", None), ("en0", "10.0.0.7/24", None))
    (tmp_path / "route").unlink()
    table = "Internet:\nDestination Gateway Flags Netif\ndefault link#9 UCSg utun4\ndefault 10.0.0.1 UGScIg en0\n"
    monkeypatch.setattr(adapters, "output_of", lambda *_: table)
    assert [each.ip for each in adapters.find_adapters()] == ["10.0.0.7", "192.168.2.1", "10.8.0.2"]


def test_a_change_between_runs_is_noticed_across_a_run_on_loopback(network):
    assert watching.remember("10.0.0.7", 8000, network(WIFI)) is None
    assert watching.remember("127.0.0.1", 8000, []) is None
    assert watching.remember("10.0.0.7", 8000, network(WIFI)) is None
    # The cards still work, since the wifi is still there.
    assert watching.remember("10.1.0.2", 8000, network(WIFI, CABLE)) is None
    watching.remember("127.0.0.1", 8000, [])
    change = watching.remember("172.20.1.9", 8000, network(HALL))
    assert change[:2] == ("http://10.1.0.2:8000", "http://172.20.1.9:8000")
    assert (watching.remember("172.20.1.9", 8000, network(HALL)), address.latest_change()) == (None, change)
    assert watching.remember("172.20.1.9", 8001, network(HALL)).new == "http://172.20.1.9:8001"
    watching.remember("127.0.0.1", 8000, [])
    assert address.latest_change() is None


def test_a_damaged_note_of_the_address_is_made_again(network, tmp_path):
    (tmp_path / "shared-address.json").write_text("\0\0")
    assert (address.latest_change(), watching.remember("10.0.0.7", 8000, network(WIFI))) == (None, None)
    assert watching.remember("172.20.1.9", 8000, network(HALL)).old == "http://10.0.0.7:8000"


def test_while_serving_only_a_lost_address_changes_the_links(network):
    watching.remember("10.0.0.7", 8000, network(WIFI))
    changes, said = [], []
    watcher = watching.Watcher("10.0.0.7", 8000, changes.append, said.append)
    for given in ([WIFI, VPN], [WIFI, CABLE], [DOCKER], [DOCKER, VPN], [], [WIFI]):
        network(*given)
        watcher.look()
        assert address.site_url() == "http://10.0.0.7:8000"
    assert (changes, len(said), "left the network" in said[0], "is back" in said[1]) == ([], 2, True, True)
    network(HALL, VPN)
    watcher.look()
    watcher.look()
    assert (changes, address.absolute("/")) == ([address.latest_change()], "http://172.20.1.9:8000/")


@pytest.mark.parametrize(("url", "warnings"), [("http://10.0.0.7:8000", 1), ("https://cards.example.org", 0)])
def test_a_set_address_is_kept_with_a_warning_once_it_is_lost(network, settings, url, warnings):
    settings.SITE_URL, said = url, []
    watcher = watching.Watcher("127.0.0.1", 8000, said.append, said.append)
    for given in (WIFI, HALL, HALL):
        network(given)
        watcher.look()
    assert ["TRICKBOOK_URL" in each for each in said] == [True] * warnings


@pytest.mark.parametrize(
    ("kernel", "mode", "expected"),
    [
        (
            "5.15.167.4-microsoft-standard-WSL2",
            "nat\n",
            {"networkingMode=mirrored", "connectaddress=10.0.0.7", "8123 -VM"},
        ),
        ("4.19.128-microsoft-standard", "", {"networkingMode=mirrored", "connectaddress=10.0.0.7", "8123 -VM"}),
        ("6.6.87.2-microsoft-standard-WSL2", "mirrored\n", {"8123 -VM"}),
        ("4.4.0-19041-Microsoft", "", set()),
        ("6.1.0-amd64", "", set()),
    ],
)
def test_on_wsl_2_it_says_how_to_let_phones_in(network, monkeypatch, kernel, mode, expected):
    monkeypatch.setenv("WSL_DISTRO_NAME", "Ubuntu")
    monkeypatch.setattr(wsl.platform, "release", lambda: kernel)
    monkeypatch.setattr(wsl, "output_of", lambda *_: mode)
    serve.Command(stderr=(said := io.StringIO()))._advise(network(WIFI), 8123)
    assert set(re.findall(r"networkingMode=\w+|connectaddress=\S+|8123 -VM", said.getvalue())) == expected


@pytest.mark.parametrize(
    ("host", "warned"),
    [
        *((each, True) for each in ("127.0.0.1:8000", "127.0.1.1", "localhost", "club.localhost", "[::1]", "0.0.0.0")),
        *((each, False) for each in ("10.0.0.7:8000", "localhost.example.org", "notlocalhost")),
    ],
)
def test_a_qr_code_for_this_computer_alone_says_so(host, warned):
    assert [WARNING in make(f"http://{host}/p/1/") for make in (qr_code, qr_code_as_text)] == [warned] * 2


def test_qr_codes_are_made_in_one_place():
    making = [path for path in ROOT.glob("tournaments/**/*.py") if re.search(r"\bsegno\b", path.read_text())]
    assert [path.name for path in making] == ["qr.py"]


@pytest.mark.thorough
def test_every_pages_qr_codes_carry_the_warning(night):
    world, with_codes = World(night), set()
    poster = ROUTES[0]._replace(path="/t/{tournament}/print/poster/")
    for route in (each for each in (*ROUTES, poster) if not each.in_api):
        for visitor in (night, world.seated):
            page = visit(route, world.ids, visitor.pages, None)[1]
            assert page.count('class="qr"') == page.count(WARNING), route
            with_codes |= {route.path} if WARNING in page else set()
    assert {f"/t/{{tournament}}/{each}/" for each in ("links", "projector", "print/poster")} <= with_codes


MOCKED = """
import runpy, sys, ifaddr
from pathlib import Path
ifaddr.get_adapters = lambda: [ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP(Path("ip").read_text(), 24, "wlan0")])]
sys.argv.pop(0)
sys.path.insert(0, str(Path(sys.argv[0]).parent))
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@pytest.mark.thorough
def test_the_running_site_answers_at_its_new_address(tmp_path):
    """Every request goes to loopback, and only names the address in its headers."""

    def move_to(ip):
        (tmp_path / "next").write_text(ip)
        (tmp_path / "next").replace(tmp_path / "ip")

    move_to("192.0.2.7")
    program = (sys.executable, "-c", MOCKED, ROOT / "manage.py")
    with Server(tmp_path, "--lan", program=program) as server:
        body = {"link": server.invitation, "username": "ola", "password": PASSWORD, "club_name": "Cafe"}
        organizer = server.api("POST", "invitations/", body)["token"]
        _, table, _ = server.start_table(organizer, "cafe", "planowanie", ["A", "B"])
        assert "has changed" not in server.output
        move_to("192.0.2.8")
        eventually(lambda: f"has changed: it was http://192.0.2.7:{server.port}/" in server.output)
        host = f"192.0.2.8:{server.port}"
        seen = server.api("GET", f"tables/{table}/")
        assert seen["url"].startswith(f"http://{host}/")
        loopback = socket.create_connection(("127.0.0.1", server.port))
        with connect(f"ws://{host}{seen['socket']}", sock=loopback, origin=f"http://{host}", proxy=None) as live:
            assert live.ping().wait(9)
        cookie = server.reply("GET", "/sign-in/", Host=host)[0].headers["Set-Cookie"].partition(";")[0]
        headers = {"Host": host, "Cookie": cookie, "X-CSRFToken": cookie.partition("=")[2]}
        origins = (f"http://{host}", "http://other.example")
        assert [server.request("POST", "/language/", Origin=each, **headers)[0] for each in origins] == [302, 403]
    move_to("192.0.2.9")
    with Server(tmp_path, "--lan", program=program) as again:
        eventually(lambda: f"has changed: it was http://{host}/" in again.output)


def test_the_desk_leads_to_the_link_for_everyone_until_dismissed(night, network, monkeypatch):
    key = night.tournament().key

    def notice(pages=night.pages, key=key):
        return "".join(re.findall(r'id="address-change".*?</section>', pages.get(f"/t/{key}/desk/").text, re.DOTALL))

    watching.remember("10.0.0.7", 8000, network(WIFI))
    assert not notice()
    watching.remember("172.20.1.9", 8000, network(HALL))
    link = reverse("group_link", args=[key])
    assert all(each in notice() for each in ("10.0.0.7:8000", "172.20.1.9:8000", link))
    assert night.pages.get(link).status_code == 200
    newcomer = ClubNight("newcomer")
    assert not notice(newcomer.pages, newcomer.tournament().key)
    night.pages.post(reverse("dismiss_address_change", args=[key]))
    assert not notice()
    watching.remember("10.0.0.7", 8000, network(WIFI))
    assert notice()
    monkeypatch.setattr(address, "_RECENT", timedelta())
    assert not notice()


def test_after_a_change_only_those_who_are_back_count_as_signed_in(night, network):
    posted = PostedLink(night, tournament := night.tournament())
    for each in tournament.entrants.all():
        Phone(each.player)

    def counts():
        pages = (night.pages.get(path).text for path in (f"/t/{tournament.key}/desk/", posted.page))
        return [int(re.search(r"(\d) of 4 signed in", page)[1]) for page in pages]

    watching.remember("10.0.0.7", 8000, network(WIFI))
    assert counts() == [4, 4]
    watching.remember("172.20.1.9", 8000, network(HALL))
    assert counts() == [0, 0]
    posted.pick("Ala")
    posted.answer(despite=["signed_in"])
    assert counts() == [1, 1]
