"""An installed server's life, each test going on from the last. As root, on Debian:

    DEBIAN=bookworm pytest -n0 -x tests/service/trial.py

Caddy gives a name in .local a certificate of its own, and so asks no authority.
"""

import json
import os
from contextlib import contextmanager

import pytest

from tests.e2e.processes import wait_for
from tests.service.machine import ADDRESS, fresh_debian
from tests.support import ROOT, require

NAME = "cards.local"
INSTALL = "/root/source/release/install-server"
UPGRADE = "EIGHTOFF_UNCOMPILED=1 /root/newer/release/install-server"  # which saves minutes
BOT = f"/root/player/bin/python -m eightoff.client bot wss://{NAME} --count 2 --deal 1 --json"
CADDYFILE = "/etc/caddy/Caddyfile"
OTHER_SITE = 'http://other.local {\n\trespond "mine"\n}'
NEW_FORMAT = (
    "server/runtime/storage/migrations/versions.py",
    "    ),\n)\n",
    '    ),\n    ("CREATE TABLE newer (id)",),\n)\n',
)
CRASH = (
    "server/runtime/running.py",
    "    store.commit(port=port, node=options.node)\n",
    '    raise SystemExit("this version is broken")\n',
)


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    require("mmdebstrap", "systemd-nspawn")
    release = os.environ.get("DEBIAN", "bookworm")
    with fresh_debian(tmp_path_factory.mktemp("debian") / "root", release) as booted:
        booted.copy_source("/root/source")
        yield booted


def status_of(machine, url):
    return machine.attempt(f"curl -s -o /dev/null -w '%{{http_code}}' {url}").stdout


def query(machine, question):
    database = "sqlite3.connect('/var/lib/eightoff/server.sqlite3')"
    script = f"import sqlite3; print(*{database}.execute('{question}').fetchone())"
    return int(machine.run(f'runuser -u eightoff -- python3 -c "{script}"'))


def races(machine):
    return query(machine, "SELECT count(*) FROM races")


def race(machine, status=0):
    return machine.run(f"{with_the_key(machine)} {BOT} --pace 500", status)


def with_the_key(machine):
    return f"EIGHTOFF_HOSTING_KEY='{machine.path('/etc/eightoff/hosting-key').read_text().strip()}'"


def version(machine):
    return machine.run("readlink /opt/eightoff/current; ls /opt/eightoff/versions")


def server_process(machine):
    return machine.run("systemctl show --value --property MainPID eightoff").strip()


@contextmanager
def a_race_that_is_on(machine):
    """Its players stand still once they have begun, and must finish afterwards."""
    moves = query(machine, "SELECT count(*) FROM actions")
    with machine.start(f"{with_the_key(machine)} {BOT} --pace 4 & echo $!; wait") as players:
        process = players.stdout.readline().strip()
        try:
            wait_for(lambda: query(machine, "SELECT count(*) FROM actions") > moves + 4, "moves")
            machine.run(f"kill -STOP {process}")
            yield
        finally:
            machine.run(f"kill -CONT {process}")
        assert [row["home"] for row in json.load(players.stdout)["results"]] == [52, 52]


def test_it_needs_root(machine):
    machine.copy_source("/srv/source")
    said = machine.run(f"runuser -u nobody /srv/source/release/install-server {NAME}", 2)
    assert "needs root" in said


def test_a_port_that_is_taken_is_named(machine):
    machine.run("systemd-run --unit taken systemd-socket-activate --listen 443 true")
    wait_for(lambda: machine.run("ss -Hlt sport = :443"), "the port")
    assert "Port 443 is taken by systemd-socket" in machine.run(f"{INSTALL} {NAME}", 2)
    machine.run("systemctl stop taken; ! command -v gcc caddy")


def test_a_unit_that_was_made_by_hand_is_not_overwritten(machine):
    machine.run("echo [Unit] >/etc/systemd/system/eightoff.service")
    assert "made by hand" in machine.run(f"{INSTALL} {NAME}", 2)
    machine.run("rm /etc/systemd/system/eightoff.service")


def test_it_installs_and_says_what_is_not_ready(machine):
    said = machine.run(f"umask 077; {INSTALL} {NAME.upper()}. --hosting-key", 1)
    assert "leads nowhere yet" in said
    assert machine.path("/etc/eightoff/hosting-key").read_text() in said
    assert "are compiled" in machine.run("/opt/eightoff/current/bin/eightoff-server --version")
    machine.run(f"echo 203.0.113.9 {NAME} >>/etc/hosts")
    assert "not one that this machine trusts" in machine.run("eightoff-service status", 1)
    authority = "/var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt"
    machine.run(f"cp {authority} /usr/local/share/ca-certificates && update-ca-certificates")
    assert "does not answer at 203.0.113.9" in machine.run("eightoff-service status", 1)
    machine.run(f"sed -i s/203.0.113.9/{ADDRESS}/ /etc/hosts")
    assert f"answers at https://{NAME}" in machine.run("eightoff-service status")
    machine.run("cp -aL /opt/eightoff/current /root/player")


def test_it_says_what_a_certificate_needs(machine):
    site = machine.path("/etc/caddy/eightoff.caddy")
    site.write_text("# Caddy then has no certificate for the name.\n")
    machine.run("systemctl reload caddy")
    assert "ports 80 and 443" in machine.run("eightoff-service status", 1)
    assert f"answers at https://{NAME}" in machine.run(INSTALL)


def test_only_caddy_is_open_to_visitors(machine):
    assert status_of(machine, f"https://{NAME}/") == "200"
    if "HTTP3" in machine.run("curl --version"):
        assert status_of(machine, f"--http3-only https://{NAME}/") == "200"
    assert status_of(machine, f"http://{NAME}/") == "308"
    assert status_of(machine, f"https://{NAME}/metrics/") == "404"
    assert status_of(machine, f"http://{ADDRESS}:8808/") == "000"
    assert status_of(machine, "http://127.0.0.1:8808/metrics") == "200"


def test_the_units_are_sound_and_confined(machine):
    assert not machine.run("systemd-analyze verify /etc/systemd/system/eightoff*.{service,timer}")
    machine.run("systemd-analyze security --threshold 20 eightoff eightoff-backup | grep Overall")
    assert machine.run(f"ps -o user= {server_process(machine)}").strip() == "eightoff"


def test_hosting_needs_the_key_which_no_log_or_other_user_has(machine):
    assert "needs a key" in machine.run(BOT, 2)
    race(machine)
    key = machine.path("/etc/eightoff/hosting-key").read_text().strip()
    seen = machine.run(f"journalctl --namespace '*' -o export | grep -ac {key}", 1)
    assert (seen, key in machine.run("ps axeww")) == ("0\n", False)
    assert "race 1 starts" in (log := machine.run("eightoff-service log"))
    assert "Traceback" not in log
    machine.run("runuser -u nobody cat /etc/eightoff/hosting-key", 1)


def test_the_key_can_be_changed(machine):
    machine.run("eightoff-service key off")
    machine.run(f"{BOT} --pace 500")
    assert "at least 8" in machine.run("echo short | eightoff-service key choose", 2)
    assert "Hosting needs this key" in machine.run("eightoff-service key new")
    machine.run("echo Blå hest 42 | eightoff-service key choose")
    machine.run(f"{BOT} --pace 500 --hosting-key 'blå-hest 42 '")


def test_the_timer_takes_a_backup_that_can_be_restored(machine):
    assert "04:" in machine.run("systemctl list-timers eightoff-backup.timer")
    # A machine that was off in the night catches up.
    machine.run(
        "systemctl stop eightoff-backup.timer && cd /etc/systemd/system && "
        "mkdir eightoff-backup.timer.d && "
        r"printf '[Timer]\nRandomizedDelaySec=0\n' >eightoff-backup.timer.d/now.conf && "
        "touch -d '2 days ago' /var/lib/systemd/timers/stamp-eightoff-backup.timer && "
        "systemctl daemon-reload && systemctl start eightoff-backup.timer"
    )
    backups = machine.path("/var/backups/eightoff")
    (backup,) = wait_for(lambda: list(backups.glob("eightoff-*")), "the backup")
    machine.run("rm -r /etc/systemd/system/eightoff-backup.timer.d; systemctl daemon-reload")
    before = races(machine)
    race(machine)
    assert "Cannot restore" in machine.run("eightoff-service restore /etc/passwd", 2)
    assert races(machine) == before + 1
    machine.run(f"cd /var/backups/eightoff && eightoff-service restore {backup.name}")
    assert races(machine) == before
    race(machine)


def test_backups_are_rotated_and_a_failure_is_shown(machine):
    machine.run("cd /var/backups/eightoff && touch eightoff-2020-01-{01..20}-040000.sqlite3")
    machine.run("eightoff-service backup")
    assert len(list(machine.path("/var/backups/eightoff").glob("eightoff-*"))) == 14
    machine.run("chmod 500 /var/backups/eightoff; rm /var/backups/eightoff/eightoff-2020* 2>&1")
    assert "Cannot back up" in machine.run("eightoff-service backup", 2)
    assert "last backup failed" in machine.run("eightoff-service status", 1)
    machine.run("chmod 700 /var/backups/eightoff && eightoff-service backup")


def test_running_it_again_builds_nothing_and_leaves_other_sites_alone(machine):
    with machine.path(CADDYFILE).open("a") as caddyfile:
        caddyfile.write(OTHER_SITE)
    machine.run("systemctl reload caddy")
    before = machine.path(CADDYFILE).read_text()
    assert "Building" not in machine.run(INSTALL)
    assert machine.path(CADDYFILE).read_text() == before


def test_a_name_that_caddy_serves_already_changes_nothing(machine):
    before, process = machine.path(CADDYFILE).read_text(), server_process(machine)
    machine.path(CADDYFILE).write_text(f'{before}\ntaken.local {{\n\trespond "mine"\n}}\n')
    assert "ambiguous site" in machine.run(f"{INSTALL} taken.local", 2)
    machine.path(CADDYFILE).write_text(before)
    assert server_process(machine) == process
    assert f"answers at https://{NAME}" in machine.run("eightoff-service status")


def test_an_upgrade_that_cannot_be_built_does_not_even_stop_the_server(machine):
    machine.copy_source("/root/newer", [("pyproject.toml", '"segno>=1.6"', '"segno>=999"')])
    before = version(machine), server_process(machine)
    assert "pip could not build" in machine.run(UPGRADE, 2)
    assert (version(machine), server_process(machine)) == before


def test_an_upgrade_that_changes_the_data_and_then_fails_is_undone(machine):
    machine.copy_source("/root/newer", [NEW_FORMAT, CRASH])
    before = version(machine), races(machine) + 1
    with a_race_that_is_on(machine):
        said = machine.run(UPGRADE, 2)
    assert "this version is broken" in said
    assert "The version that you had is running" in said
    assert (version(machine), races(machine)) == before


def test_an_upgrade_keeps_the_data_the_settings_and_a_race(machine):
    machine.copy_source("/root/newer", [NEW_FORMAT])
    machine.run("""sed -i 's/^FLAGS="/&--limit chat_length=77 /' /etc/eightoff/settings""")
    old, settings, stored = version(machine), machine.run("cat /etc/eightoff/*"), races(machine)
    with a_race_that_is_on(machine):
        assert "before-upgrade" in machine.run(UPGRADE)
    assert version(machine) != old
    assert query(machine, "SELECT count(*) FROM newer") == 0
    assert (machine.run("cat /etc/eightoff/*"), races(machine)) == (settings, stored + 1)
    assert "chat_length=77" in machine.run(f"ps -ww {server_process(machine)}")


def test_it_comes_back_after_a_crash_and_a_reboot(machine):
    with a_race_that_is_on(machine):
        machine.run(f"kill -KILL {server_process(machine)}")
    machine.shut_down()
    machine.boot()
    wait_for(lambda: status_of(machine, f"https://{NAME}/healthz") == "200", "the site")
    machine.run("systemctl is-active eightoff-backup.timer")


def test_a_club_is_started_while_it_runs(machine):
    link = json.loads(machine.run("eightoff-service club Holm --create --json"))["link"]
    assert status_of(machine, f"https://{NAME}{link}") == "200"
    assert "Holm" in machine.run("eightoff-service club")


def test_an_address_can_be_forgotten(machine):
    assert ADDRESS in machine.run("eightoff-service storage")
    machine.run(f"eightoff-service forget {ADDRESS}")
    assert races(machine) == 0
    race(machine)


def test_removal_keeps_the_data_for_the_next_install(machine):
    machine.run("eightoff-service remove")
    left = "ls -d /opt/eightoff /etc/systemd/system/{,*/}eightoff* /etc/caddy/eightoff*"
    assert not machine.attempt(f"{left} 2>/dev/null; pgrep -u eightoff").stdout
    assert machine.run(f"curl -s --resolve other.local:80:{ADDRESS} http://other.local") == "mine"
    assert "eightoff" not in machine.path(CADDYFILE).read_text()
    # As systemd leaves the data of a unit with DynamicUser.
    machine.run(
        "cd /var/lib && mv eightoff private && ln -s private/eightoff && chown -R 61234 private/*"
    )
    machine.run(UPGRADE)
    assert races(machine) == 1
    race(machine)


def test_purging_leaves_nothing(machine):
    machine.run("eightoff-service remove --purge")
    assert not machine.run("find /etc /opt /usr/local /var -xdev -name '*eightoff*'")
    machine.run("id eightoff", 1)


def test_the_checks_own_packages_start_no_service(machine):
    machine.run("apt-get purge -qq caddy")
    machine.path("/root/apt.sh").write_text((ROOT / ".ci" / "apt.sh").read_text())
    machine.run("source /root/apt.sh && need_packages caddy")
    assert machine.attempt(
        "systemctl is-active caddy; systemctl is-enabled caddy"
    ).stdout.split() == ["inactive", "disabled"]
