"""What a student does on the page, through Selenium."""

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from scripts.browser import FIND_CELL, IDLE, PANEL

PATIENCE = 180  # Seconds. It is there to end a hang, and a busy machine is well within it.

# Whether a part is what the window shows at its top, middle and bottom. In WebKit, a part that has
# scrolled out of the window can still report a box inside it.
IS_SEEN = """part => {
    const {left, right, top, bottom} = part.getBoundingClientRect();
    return [top + 3, (top + bottom) / 2, bottom - 3].every(
        y => part.contains(document.elementFromPoint((left + right) / 2, y)));
}"""


class Student:
    def __init__(self, browser):
        self.browser = browser

    def ask(self, expression, *arguments):
        return self.browser.execute_script(f"return {expression}", *arguments)

    def wait_for(self, expression, *arguments):
        """Wait until this JavaScript has a true value, and give it."""
        wait = WebDriverWait(self.browser, PATIENCE, poll_frequency=0.2)
        return wait.until(lambda _: self.ask(expression, *arguments), f"Never true: {expression}")

    def set_window(self, width, height):
        """Give the page itself this size."""
        self.browser.set_window_size(width, height)
        bars = self.ask("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.browser.set_window_size(width + bars[0], height + bars[1])

    def wait_for_notebook(self, name):
        self.wait_for(f"{PANEL}?.context?.path === arguments[0] && {IDLE}", name)
        self.wait_for("!document.querySelector('#jupyterlab-splash')")

    def command(self, name, **arguments):
        self.ask("void jupyterapp.commands.execute(...arguments)", name, arguments)

    def open(self, name):
        self.command("docmanager:open", path=name)
        self.wait_for_notebook(name)

    def sees(self, selector, words=""):
        """Wait until such a part with these words is in the window, and give it."""
        found = f"""[...document.querySelectorAll(arguments[0])].find(
            part => part.textContent.includes(arguments[1]) && ({IS_SEEN})(part))"""
        return self.wait_for(found, selector, words)

    def click(self, selector, words=""):
        self.sees(selector, words).click()

    def press(self, modifier, key):
        ActionChains(self.browser).key_down(modifier).send_keys(key).key_up(modifier).perform()

    def retype(self, old, new):
        """Type new code in place of the first code cell that holds the old text."""
        self.ask(f"({FIND_CELL})(arguments[0])", old)
        WebDriverWait(self.browser, PATIENCE).until(lambda _: self.click_into_cell())
        self.press(Keys.CONTROL, "a")
        ActionChains(self.browser).send_keys(new.replace("\n", Keys.ENTER)).perform()

    def click_into_cell(self):
        """Click the selected cell, and say whether it has the keyboard. An upload can take that."""
        self.click(".jp-CodeCell.jp-mod-active .cm-line")
        return self.ask("document.activeElement.matches('.jp-mod-active .cm-content')")

    def wait_for_result(self, old, words):
        """Wait until the code cell that holds this text shows these words."""
        shown = f"""{PANEL}.content.widgets.some(({{model, outputArea}}) =>
            model.sharedModel.source.includes(arguments[0]) &&
            outputArea?.node.textContent.includes(arguments[1]))"""
        self.wait_for(shown, old, words)

    def upload(self, path):
        """Press Upload Files, and choose this file. Selenium can fill only a box on the page."""
        self.ask(
            "void (HTMLInputElement.prototype.click = function () { document.body.append(this) })"
        )
        self.click("#filebrowser [title^='Upload Files']")
        self.wait_for("document.querySelector('body > input[type=file]')").send_keys(str(path))
        self.wait_for_listed(path.name)

    def wait_for_listed(self, name):
        listed = "document.querySelector('.jp-DirListing-content').textContent"
        self.wait_for(f"{listed}.includes(arguments[0])", name)

    def stored(self, name):
        """A saved notebook, as JSON."""
        read = "jupyterapp.serviceManager.contents.get(...arguments)"
        options = {"content": True, "type": "notebook", "format": "json"}
        return self.ask(f"{read}.then(file => JSON.stringify(file.content))", name, options)
