"""Usage: browse.py STEPS PAGE. Opens the page in headless Chromium, takes those steps, and fails on any message in the
console or any request. The steps `time` print the seconds until the page answers a search, for the bench."""
import json
import shutil
import sys
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select


def start():
    options = webdriver.ChromeOptions()
    # The sandbox cannot start as root. No name resolves, so that the browser itself reaches nothing either.
    for argument in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def find_all(selector):
    return browser.find_elements(By.CSS_SELECTOR, selector)


def texts(selector):
    return [element.text for element in find_all(selector)]


def expect(found, wanted):
    assert found == wanted, f"{found!r} is not {wanted!r}"


def kernels():
    return texts("#kernels th button")


def choose(control, text):
    Select(find_all(control)[0]).select_by_visible_text(text)


def press(*keys):
    webdriver.ActionChains(browser).send_keys(*keys).perform()


def fits_a_phone():
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False})
    expect(browser.execute_script("return document.documentElement.scrollWidth <= 360"), True)


def check():
    expect(kernels(), ["wide", "lost", "rows", "fixed"])
    choose("#sort", "Name")
    expect(kernels(), ["fixed", "lost", "rows", "wide"])
    choose("#outcome", "Unchecked")
    expect(kernels(), ["lost"])
    find_all("#kernels th button")[0].click()
    assert "why: the block comes from weigh()" in texts(".launch")[0]
    choose("#outcome", "Any")

    find_all("#search")[0].send_keys("ROWS")
    expect(kernels(), ["rows"])
    press(Keys.TAB * 4, Keys.ENTER)
    expect(texts(".launch mark"), ["<<<dim3(1, (n + 7) / 8), 32>>>"])
    launch = texts(".launch")[0]
    for part in ("// </script><img src=x><!--", "<img src=x onerror=alert(1)>{{title}}.cu:3", "grid.y = (n + 7) / 8"):
        assert part in launch, launch
    expect(texts(".bars .words"), ["fits from 1 up to 524,280 [grid-size]"] * 2)
    # On a scale that ends at 2^31, the inputs from 2^19 fail.
    bar, beyond = find_all(".bar")[0], find_all(".bar .fail")[1]
    expect(round(31 * beyond.size["width"] / bar.size["width"]), 31 - 19)
    expect(find_all("img"), [])
    fits_a_phone()
    press(Keys.ENTER)
    expect(find_all(".launch"), [])
    choose("#gpu", "A10")
    expect(texts("#kernels thead th"), ["Kernel", "A10"])


def find_one():
    find_all("#search")[0].send_keys("31415")
    expect(kernels(), ["gemm<float, 31415>"])


def large():
    expect(texts("#count"), ["The first 100 of 40,000 kernels"])
    find_all("#more")[0].click()
    expect(len(find_all("#kernels tbody tr")), 200)
    find_one()


def report_time():
    find_one()
    print(time.monotonic() - opened_at)


def explain():
    expect(texts("figcaption b"), ["Block size", "Registers", "Shared memory"])
    expect(texts("figcaption .quiet")[0].strip(), "This launch: 512 threads, cannot launch")
    for plot in find_all("svg"):
        mark = float(plot.find_element(By.TAG_NAME, "circle").get_attribute("cx"))
        band = plot.find_element(By.CLASS_NAME, "failing")
        assert float(band.get_attribute("x")) <= mark
    # 162 registers allow 384 threads, of the 1,088 on the axis.
    expect(round(float(find_all(".failing")[0].get_attribute("x")) * 1088 / 300), 384)
    fits_a_phone()


steps = {"check": check, "large": large, "time": report_time, "explain": explain}[sys.argv[1]]
page = Path(sys.argv[2]).resolve().as_uri()
with start() as browser:
    browser.get_log("performance")
    opened_at = time.monotonic()
    browser.get(page)
    steps()
    expect(browser.get_log("browser"), [])
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    requests = [event["params"] for event in events if event["method"] == "Network.requestWillBeSent"]
    expect([request["request"]["url"] for request in requests if request["documentURL"] == page], [page])
