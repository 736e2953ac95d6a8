"""A laptop that serves the site, and a phone that scans its codes, on a network of their own.

Run under `ISOLATED`, this is the laptop. The phone is a second namespace at the other end of a
veth pair, and neither has any other way out. It prints what the phone found, as JSON.
"""

import json
import shlex
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.group_tour import press
from tests.support.browser import CHROMIUM, PATIENCE_MS, PHONE, Person, launch
from tests.support.server import Site

# When the first process of a PID namespace ends, so do all the others, and their networks go.
ISOLATED = shlex.split("unshare --user --map-root-user --net --pid --kill-child --mount-proc")
LAPTOP_ADDRESS = "192.168.77.20"
WIRING = """
    ip link set lo up
    ip link add name docker0 type veth peer name container0
    ip address add 172.17.0.1/16 dev docker0
    ip link set docker0 up
    ip link set container0 up
    ip link add name wlan0 type veth peer name phone0 netns {phone}
    ip address add {laptop}/24 dev wlan0
    ip link set wlan0 up
    nsenter --target {phone} --net ip address add 192.168.77.31/24 dev phone0
    nsenter --target {phone} --net ip link set phone0 up
"""
"""The laptop also has an adapter that the phone cannot reach, as one with Docker has."""


def phones_chromium(folder):
    """Put a phone on the network, and return a program that starts Chromium on it."""
    holding = ["unshare", "--net", "sh", "-c", "echo && exec sleep infinity"]
    phone = subprocess.Popen(holding, stdout=subprocess.PIPE)
    phone.stdout.readline()
    subprocess.run(["sh", "-ec", WIRING.format(phone=phone.pid, laptop=LAPTOP_ADDRESS)], check=True)
    program = folder / "phone"
    program.write_text(f'#!/bin/sh\nexec nsenter --target {phone.pid} --net "{CHROMIUM}" "$@"\n')
    program.chmod(0o700)
    return program


def scan(page, picture):
    """Return the addresses in the QR codes that a camera would see on `page`."""
    page.evaluate("Promise.all([...document.images].map((image) => image.decode()))")
    page.screenshot(path=picture)
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqr.enable", picture]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.split()


def main(folder):
    expect.set_options(timeout=PATIENCE_MS)
    program, found = phones_chromium(folder), {}
    site = Site(folder).start("--host", "0.0.0.0")
    with sync_playwright() as playwright:
        host = Person(launch(playwright), site).sign_up()
        phones = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        desk = host.page  # It is at 127.0.0.1, which is no use to anyone else.

        table = host.open(seats=3)
        [found["table"]] = scan(desk, folder / "table.png")
        Person(phones, site, PHONE).join(found["table"], "Robin")
        desk.goto(f"{table}tv/")
        [found["tv"]] = scan(desk, folder / "tv.png")
        Person(phones, site, PHONE).join(found["tv"], "Wren")
        expect(desk.locator(".player")).to_have_count(3)
        found["seated"] = desk.locator(".player .plate bdi").all_text_contents()[1:]

        desk.goto("/groups/new/")
        desk.fill("[name=name]", "Period 3")
        press(desk, "Start the group")
        press(desk, "Add your class list", "link")
        desk.fill("[name=names]", "Jay Example")
        press(desk, "Check the list")
        press(desk, "Add them and make cards")
        desk.emulate_media(media="print")
        [found["card"]] = scan(desk, folder / "card.png")
        pupil = Person(phones, site, PHONE).page
        pupil.goto(found["card"])
        press(pupil, "That is me: log in")
        found["greeting"] = pupil.locator("h1").inner_text()
    site.stop()
    print(json.dumps(found))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
