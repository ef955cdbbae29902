"""How many new faces a second an exported page shows in Chromium, while its face is dragged."""

import argparse
import shutil
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

FRAMES = 300
DRAG = """async (frames) => {
  const face = document.getElementById("face");
  const box = face.getBoundingClientRect();
  const frame = () => new Promise(requestAnimationFrame);
  const stamps = [];
  let changes = 0;
  for (let i = 0; i < frames; i++) {
    const [before, across] = [face.src, Math.abs(((i + 20) % 80) / 40 - 1)];
    const clientX = box.x + across * box.width;
    const clientY = box.y + (0.5 + 0.4 * Math.sin(i / 30)) * box.height;
    const move = { pointerId: 1, isPrimary: true, clientX, clientY };
    face.dispatchEvent(new PointerEvent("pointermove", move));
    changes += face.src !== before;
    await face.decode();
    stamps.push(await frame());
  }
  return [stamps, changes];
}"""
"""One move to a frame of the screen, and each face is decoded before its frame counts."""


def processor_seconds(browser):
    """Of all the browser's processes, which other work on the machine hardly changes."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return sum(process["cpuTime"] for process in processes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, nargs="+", help="From facesynth sweep --out FILE.html.")
    args = parser.parse_args()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        for path in args.pages:
            page = browser.new_page()
            page.goto(path.resolve().as_uri())
            page.hover("#face")
            page.mouse.down()
            before = processor_seconds(browser)
            stamps, changes = page.evaluate(DRAG, FRAMES)
            work = 1000 * (processor_seconds(browser) - before) / FRAMES
            gaps = np.diff(stamps)
            print(
                f"{path.name}: {path.stat().st_size / 1e6:.1f} MB, "
                f"{1000 / gaps.mean():.1f} frames a second (median {1000 / np.median(gaps):.1f}), "
                f"a new face in {changes} of {FRAMES}, {work:.1f} ms of processor time a frame"
            )
            page.close()


if __name__ == "__main__":
    main()
