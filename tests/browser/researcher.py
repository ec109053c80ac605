"""What a researcher does on the page of `make app`."""

import shlex
import shutil

from participant import wait_for
from selenium.webdriver.support.select import Select


class Researcher:
    def __init__(self, browser, page, width=1024):
        self.browser = browser
        self.find = browser.find
        browser.open(page.as_uri(), width)
        wait_for(lambda: self.find("main").is_displayed())

    def wait(self):
        idle = "!document.querySelector('#working:not([hidden]), main[inert], [aria-busy=true]')"
        wait_for(lambda: self.browser.evaluate(idle))

    def click(self, element):
        self.browser.driver.execute_script("arguments[0].scrollIntoView()", element)
        element.click()

    def press(self, text, within="main"):
        """The one button that shows this text."""
        buttons = self.browser.find_all(f"{within} button")
        [button] = [one for one in buttons if one.text == text]
        self.click(button)
        self.wait()

    def choose(self, *names, picker="#files"):
        self.find(picker).send_keys("\n".join(str(self.browser.folder / name) for name in names))
        self.wait()

    def drop(self, *names):
        """As from the file manager."""
        files = [str(self.browser.folder / name) for name in names]
        data = {"items": [], "files": files, "dragOperationsMask": 1}
        for step in "dragEnter", "dragOver", "drop":
            event = {"type": step, "x": 300, "y": 200, "data": data}
            self.browser.driver.execute_cdp_cmd("Input.dispatchDragEvent", event)
        wait_for(lambda: self.find("#reading").text or self.find("#gallery").is_displayed())
        self.wait()

    def fill(self, form, settings):
        """True ticks a box, and a list is picked from the list beside the field."""
        for name, value in settings.items():
            field = self.find(f"#{form}-{name}")
            if not field.is_displayed():
                self.click(self.find(f"#{form} summary"))
            if value is True:
                self.click(field)
            elif isinstance(value, list):
                for item in value:
                    Select(self.find(f"#{form}-{name} + select")).select_by_visible_text(item)
                    self.wait()
            elif field.tag_name == "select":
                Select(field).select_by_visible_text(value)
            else:
                field.clear()
                field.send_keys(f"{value}\t")
            self.wait()

    def start(self, job, settings=None):
        form = job.replace(" ", "-")
        self.click(self.find(f"[name=question][value='{job}']"))
        self.fill(form, settings or {})
        self.click(self.find(f"#{form} button.main"))

    def ask(self, job, settings=None):
        self.start(job, settings)
        self.wait()

    def download(self, text, within="#result"):
        saved = self.browser.folder / "saved"
        shutil.rmtree(saved, ignore_errors=True)
        saved.mkdir()
        self.press(text, within)
        wait_for(lambda: [one.suffix == ".crdownload" for one in saved.glob("[!.]*")] == [False])
        return next(saved.glob("[!.]*"))

    def command(self):
        """The arguments of the command that the answer shows."""
        program, *arguments = shlex.split(self.find("#result code").text)
        assert program == "cogprint"
        return arguments

    def in_report(self, selector):
        """The text of what matches in the report on the screen."""
        frame = "document.querySelector('#result iframe').contentDocument"
        wait_for(lambda: self.browser.evaluate(f"!!{frame}?.querySelector('base')"))
        found = f"[...{frame}.querySelectorAll('{selector}')]"
        return self.browser.evaluate(f"{found}.map((one) => one.textContent)")
