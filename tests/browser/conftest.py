"""Chromium and its driver are found on the PATH. Its only font is the plot extra's."""

import os
import shutil
from html import escape
from pathlib import Path

import noto_cjk_sans_otc
import pytest
from selenium import webdriver

from web_page import Page

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    assert program and driver, "install chromium and chromium-driver"
    options = webdriver.ChromeOptions()
    options.binary_location = program
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # for whom it has no sandbox
    for flag in FLAGS + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    fonts = tmp_path_factory.mktemp("fonts") / "fonts.conf"
    folder, cache = (escape(str(Path(x).parent)) for x in (noto_cjk_sans_otc.FONT_PATH, fonts))
    fonts.write_text(f"<fontconfig><dir>{folder}</dir><cachedir>{cache}</cachedir></fontconfig>")
    service = webdriver.ChromeService(driver, env=os.environ | {"FONTCONFIG_FILE": str(fonts)})
    with webdriver.Chrome(options, service) as browser:
        yield browser


@pytest.fixture
def page(chromium, tmp_path):
    """Every test also checks that the page asks for nothing but itself, and logs no error."""
    page = Page(chromium, tmp_path / "report.html")
    chromium.get("about:blank")
    page.requests()
    yield page
    assert {url for url in page.requests() if not url.startswith("data:")} == {page.path.as_uri()}
    assert chromium.get_log("browser") == []
