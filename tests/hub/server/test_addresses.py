import pytest
from ifaddr import IP, Adapter

from kaboard.server.addresses import best_addresses
from tests.support.hub_process import run_kaboard

WIFI = "192.168.1.20"


def best(*adapters, routed=None):
    made = [Adapter(name, name, [IP(ip, prefix, name)]) for name, ip, prefix in adapters]
    return best_addresses(made, {4}, routed)


@pytest.mark.parametrize(
    "other",
    [
        ("wg0", "10.8.0.2", 24),
        ("office", "10.8.0.2", 32),
        ("tailscale0", "100.101.1.2", 32),
        ("podman0", "10.88.0.1", 16),
        ("utun4", "10.0.9.3", 24),
        ("Hyper-V Virtual Ethernet Adapter", "172.20.0.1", 20),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.0.1", 24),
        ("WireGuard Tunnel", "10.8.0.2", 24),
        ("Intel(R) Ethernet Connection", "169.254.3.4", 16),
    ],
    ids=lambda other: other[0],
)
def test_wifi_beats_what_no_guest_can_reach(other):
    for routed in (None, WIFI, other[1]):
        assert best(other, ("Intel(R) Wi-Fi 6 AX201", WIFI, 24), routed=routed) == [WIFI]


def test_of_two_real_networks_the_default_route_comes_first():
    both = ("eth0", "10.0.0.5", 24), ("wlan0", WIFI, 24)
    assert best(*both, routed=WIFI) == [WIFI, "10.0.0.5"]


def test_a_bare_switch_is_a_network():
    adapters = ("lo", "127.0.0.1", 8), ("docker0", "172.17.0.1", 16), ("eth0", "169.254.3.4", 16)
    assert best(*adapters) == ["169.254.3.4"]


def test_the_host_can_choose_the_address_to_show(start_hub, tmp_path):
    hub = start_hub("--advertise=192.0.2.9")
    assert hub.client().about()["addresses"]["web"][0]["host"] == "192.0.2.9"
    refusal = run_kaboard("serve", "--data", tmp_path, "--advertise=wifi")
    assert refusal.returncode == 1 and "advertise must be an IP address" in refusal.stderr
