"""Finding a hub from another machine: by its printed address, by its name, and with `auto`."""

import re
import subprocess
import sys

import pytest

from kaboard_web.qr import terminal_qr
from tests.support.hub_process import KABOARD, eventually
from tests.support.network import lone_machine, two_machines

# A plain DNS question to the multicast group, as a phone or a resolver would ask it.
LOOK_UP = """
import socket, sys
from twisted.names import dns
question, answer = dns.Message(id=7), dns.Message()
question.addQuery(sys.argv[1].encode(), dns.A)
with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as link:
    link.settimeout(20)
    link.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton("10.77.0.2"))
    link.sendto(question.toStr(), ("224.0.0.251", 5353))
    answer.fromStr(link.recv(9000))
print(*(record.payload.dottedQuad() for record in answer.answers if record.type == dns.A))
"""
FETCH = """
import http.client, sys
link = http.client.HTTPConnection(sys.argv[1])
link.request("GET", "/", headers={"Host": sys.argv[2]})
print(link.getresponse().status)
"""
ABOUT = """
import sys, kaboard_sdk
about = kaboard_sdk.Client(sys.argv[1]).about()
print(about["name"], about["addresses"]["web"][0]["host"])
"""
# A printer, say, that happens to have the name.
NAMESAKE = """
import sys, zeroconf
about = {"server": "kaboard.local.", "parsed_addresses": ["10.77.0.2"]}
printer = zeroconf.ServiceInfo("_ipp._tcp.local.", "p._ipp._tcp.local.", 631, **about)
zeroconf.Zeroconf(["10.77.0.2"]).register_service(printer)
print(flush=True)
sys.stdin.read()
"""


@pytest.fixture
def machines():
    with two_machines() as both:
        yield both


def name_of(hub):
    return ["", *re.findall(r"http://(\S+\.local):", hub.output)][-1]


def play(machine):
    bot = ("bot", "examples/random_bot.py", "--game", "boomboom", "-o", "size=4", "--vs", "random")
    return machine.run(*KABOARD, *bot, "--server", "auto")


def test_a_guest_finds_the_hub(machines, start_hub):
    host, guest = machines
    hub = start_hub("--lan", prefix=host.prefix)
    place = f"10.77.0.1:{hub.ports['web']}"
    assert eventually(lambda: name_of(hub)) == "kaboard.local"
    assert f"http://{place}/" in hub.output
    assert terminal_qr(f"http://{place}/") in hub.output
    assert guest.run(sys.executable, "-c", LOOK_UP, "kaboard.local").stdout == "10.77.0.1\n"
    for spelling in (place, f"kaboard.local:{hub.ports['web']}"):
        assert guest.run(sys.executable, "-c", FETCH, place, spelling).stdout == "200\n"
    assert " won, " in play(guest).stdout


def test_two_hubs_get_different_names(machines, start_hub):
    hubs = [start_hub("--lan", prefix=machine.prefix) for machine in machines]
    eventually(lambda: set(map(name_of, hubs)) == {"kaboard.local", "kaboard-2.local"})
    assert "2 hubs, so name one: 10.77.0." in play(machines[1]).stderr


def test_the_hub_follows_a_change_of_its_address(machines, start_hub):
    host, guest = machines
    hub = start_hub("--lan", prefix=host.prefix)
    eventually(lambda: name_of(hub))
    host.ip("address del 10.77.0.1/24 dev eth0")
    host.ip("address add 10.77.0.9/24 dev eth0")
    eventually(lambda: hub.output.count("guests can also use") == 2)
    assert guest.run(sys.executable, "-c", LOOK_UP, "kaboard.local").stdout == "10.77.0.9\n"
    about = guest.run(sys.executable, "-c", ABOUT, f"10.77.0.9:{hub.ports['rpc']}")
    assert about.stdout == "kaboard.local 10.77.0.9\n"


def test_the_hub_leaves_another_device_its_name(machines, start_hub):
    host, guest = machines
    command = [*guest.prefix, sys.executable, "-c", NAMESAKE]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as namesake:
        namesake.stdout.readline()
        hub = start_hub("--lan", prefix=host.prefix)
        assert eventually(lambda: name_of(hub)) == "kaboard-2.local"


def test_a_setting_turns_it_off(machines, start_hub):
    host, guest = machines
    hub = start_hub("--lan", prefix=host.prefix, settings="mdns = false")
    assert "no hub was found" in play(guest).stderr
    assert not name_of(hub)


def test_no_multicast_costs_one_line(start_hub):
    with lone_machine() as machine:
        hub = start_hub("--lan", prefix=machine.prefix)
        eventually(lambda: "no name on this network" in hub.output)
        assert hub.stop() == 0
        assert hub.output.count("with multicast") == 1 and "Traceback" not in hub.output
