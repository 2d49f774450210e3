"""What a reader does with a page, and sees of it."""

import json
from base64 import b64decode
from unicodedata import normalize

import pypdfium2
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By


class Page:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path

    def open(self, result, width=1280, scripts=True, media="screen", **options):
        result.to_html(self.path, **{"language": "en", **options})
        self.load(width, scripts, media)

    def load(self, width=1280, scripts=True, media="screen"):
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": media})
        self.browser.get(self.path.as_uri())

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def shown(self, selector):
        return list(filter(None, (element.text for element in self.all(selector))))

    def click(self, word):
        next(button for button in self.all("section button") if button.text == word).click()

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def search(self, text):
        self.all("#search")[0].send_keys(text)

    def is_in_sight(self, element):
        """On the screen, and under nothing else."""
        return self.browser.execute_script(
            """const {x, y, width, height} = arguments[0].getBoundingClientRect();
            const top = document.elementFromPoint(x + width / 2, y + height / 2);
            return arguments[0].contains(top)""",
            element,
        )

    def printed(self):
        """The text of each sheet of A4, without its spaces."""
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})
        pdf = self.browser.execute_cdp_cmd(
            "Page.printToPDF", {"paperWidth": 8.27, "paperHeight": 11.69}
        )
        with pypdfium2.PdfDocument(b64decode(pdf["data"])) as sheets:
            texts = [sheet.get_textpage().get_text_bounded() for sheet in sheets]
        return ["".join(normalize("NFKC", text).split()) for text in texts]

    def focused(self):
        return self.browser.switch_to.active_element

    def requests(self):
        events = (json.loads(e["message"])["message"] for e in self.browser.get_log("performance"))
        sent = (event for event in events if event["method"] == "Network.requestWillBeSent")
        return [event["params"]["request"]["url"] for event in sent]
