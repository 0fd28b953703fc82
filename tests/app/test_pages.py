"""The app's main paths in real browsers."""

import pytest
from browsers import Chromium, Firefox

DESKTOP, PHONE = (1366, 768), (390, 720)
REPORT = "document.querySelector('iframe').contentDocument"


@pytest.fixture(scope="module", params=[Chromium, Firefox])
def browser(request):
    with request.param.launched() as launched:
        yield launched
        assert launched.trouble == []


# These forms have nothing that differs between browsers, and Firefox is slow to drive.
in_chromium = pytest.mark.parametrize("browser", [Chromium], indirect=True)


def named(words, tag="*[self::a or self::button]"):
    return f"//{tag}[starts-with(normalize-space(), '{words}')]"


def field(words):
    return f"//label[contains(., '{words}')]//*[self::input or self::select]"


def in_report(browser, selector, number):
    """The text of a part of this run's report, once that is shown."""
    is_shown = f"{REPORT}.URL.includes('/runs/{number}/') && {REPORT}.body.matches('.in-app')"
    return browser.until(f"{is_shown} && {REPORT}.querySelector('{selector}').textContent")


def fits(browser):
    parts = "[document.documentElement, ...document.querySelectorAll('main, .clip-body, .clip-bar nav')]"
    return browser.value(f"{parts}.every((part) => part.scrollWidth <= part.clientWidth)")


def tab_to(browser, words):
    name = "(document.activeElement.ariaLabel ?? document.activeElement.textContent)"
    for _ in range(40):
        browser.press("Tab")
        if browser.value(
            f"document.activeElement.matches('a, button, canvas') && {name}.startsWith('{words}')"
        ):
            return
    pytest.fail(f"Tab does not reach {words}")


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_clip_is_added_read_trimmed_corrected_found_and_deleted(browser, served, unlawful, tmp_path, size):
    (tmp_path / "<i>ball.mp4").write_bytes(unlawful.read_bytes())
    (tmp_path / "torn.mp4").write_text("not a clip")
    browser.open(served.address, *size)
    browser.find(named("Choose clips"))
    assert browser.value("innerWidth") <= size[0]
    browser.choose_files(tmp_path / "<i>ball.mp4", tmp_path / "torn.mp4")
    browser.find(named("Not a video or sound file", "li/p"))
    assert fits(browser)
    browser.click(named("<i>ball.mp4"))
    headline = in_report(browser, "#headline", 1)
    [result] = [
        run["result"] for clip in served.api.get("/clips").json() for run in clip["runs"] if run["result"]
    ]
    assert result["headline"] in headline
    browser.until(f"{REPORT}.querySelector('#still').checkVisibility()")
    assert fits(browser)

    browser.click(named("Mark and trim"))
    browser.type(field("To (seconds)"), "3")
    assert fits(browser)
    browser.click(named("Check again"))
    assert "Only 0.00–3.00 s" in in_report(browser, "#limits", 2)

    browser.click(named("Correct"))
    browser.click(named("Ignore"))
    assert fits(browser)
    browser.click(named("Check again with these changes"))
    assert "No such contact is seen" in in_report(browser, "#corrections", 3)
    browser.click(named("History (3)"))
    browser.click(named("Check 1"))
    assert "corrected" not in in_report(browser, "#verdict", 1)

    browser.click(named("Clips"))
    browser.type("//input[@type='search']", "implausible")
    browser.until("!document.querySelector('.clips').textContent.includes('torn.mp4')")
    browser.press(*["Backspace"] * len("implausible"))
    for name in ("<i>ball.mp4", "torn.mp4"):
        browser.click(f"//button[@aria-label='Delete {name}']")
        browser.click(named("Delete", "dialog//button"))
        browser.until(f"!document.querySelector('main').innerText.includes('{name}')")
    assert served.api.get("/clips").json() == []


def test_an_object_is_marked_with_the_keyboard_alone(browser, served, clip):
    browser.open(served.address, *DESKTOP)
    for words in ("test_an_object", "Mark and trim"):
        browser.find(named(words))
        tab_to(browser, words)
        browser.press("Enter")
    browser.find("//canvas")
    tab_to(browser, "The picture")
    browser.press(".", "ArrowRight", "Enter", "b", "ArrowRight", "ArrowDown", "Enter")
    tab_to(browser, "Check again")
    browser.press("Enter")
    browser.until("location.hash.endsWith('/report/2')")
    settings = served.finished(clip)["order"]["settings"]
    [point], [box] = settings["points"], settings["boxes"]
    assert point["t"] > 0 and (point["x"], point["y"]) == (372, 240)
    assert (box["x"], box["y"], box["width"], box["height"]) == (372, 240, 12, 12)


@in_chromium
def test_the_analyst_reviews_a_clip_on_a_phone(browser, served, clip, provider):
    provider.calls.clear()
    browser.open(served.address, *PHONE)
    browser.click(named("test_the_analyst"))
    browser.click(named("Reviewer"))
    browser.click(field("A vision model"))
    browser.type(field("Model"), "any")
    browser.type(field("Your key"), "sk-typed")
    browser.click(named("Show what would be sent"))
    browser.find(named(f"Send to 127.0.0.1:{provider.server_port}"))
    browser.until("document.querySelector('.sheet img').naturalWidth")
    browser.click(field("I will"))
    assert not browser.value("document.querySelector('.destination')")
    browser.click(named("Show me the frames"))
    browser.type(field("What happens"), "A ball bounces.")
    browser.click(named("Add a fault"))
    browser.press("ArrowDown")
    for words, text in {"Which thing": "ball", "What goes wrong": "It jumps.", "Best seen at": "1.5"}.items():
        browser.type(field(words), text)
    assert fits(browser)
    browser.click(named("Use my answers"))
    browser.find(named("A closer look", "h2"))
    for number in range(1, browser.value("document.querySelectorAll('blockquote').length") + 1):
        browser.type(f"({field('What do these frames show')})[{number}]", "It leaps up.")
        browser.type(f"({field('Your answer')})[{number}]", "I see")
    browser.click(named("Use my answers"))
    assert "seen by a person" in in_report(browser, "#findings", 2)
    assert browser.until(f"{REPORT}.querySelector('.finding [data-picture]').naturalWidth") > 0
    assert provider.calls == []


@in_chromium
def test_a_laws_fault_is_shown_on_its_line_and_the_law_is_tried(browser, served, clip):
    browser.open(served.address, *DESKTOP)
    browser.click(named("Laws"))
    browser.find(named("✓ No faults", "p"))
    browser.click(named("Try it on my clips"))
    browser.find(named("✗ violated", "span"))
    browser.value("document.querySelector('textarea').focus()")
    browser.value("document.querySelector('textarea').setSelectionRange(1e6, 1e6)")
    browser.press(*"colour:1")
    assert browser.until("document.querySelector('.lines .faulty').textContent") == "colour:1"
    browser.click(named("API"))
    browser.find(named("POST /api/clips", "summary"))
    loaded = browser.value("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert loaded and all(address.startswith(served.origin) for address in loaded)


@in_chromium
def test_a_dropped_clips_track_is_corrected_by_a_click_on_the_picture(browser, served, unlawful):
    page = browser.page
    browser.open(served.address, *DESKTOP)
    browser.find(named("Choose clips"))
    dropped = {"items": [], "files": [str(unlawful)], "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 200, "data": dropped})
    in_report(browser, "#verdict", 1)
    browser.click(named("Correct"))
    browser.click("//button[@aria-label='Next frame']")
    size = page.locator("canvas").bounding_box()
    page.locator("canvas").click(position={"x": size["width"] * 0.65, "y": size["height"] / 4})
    browser.click(named("One touches it"))
    browser.click(named("Check again with these changes"))
    in_report(browser, "#corrections", 2)
    clip = page.url.partition("#")[2].removesuffix("/report/2")
    tracks = served.api.get(f"{clip}/runs/2/drawing").json()["tables"]["tracks"]
    row = tracks["frame"].index(1)
    assert (tracks["image_x"][row], tracks["image_y"][row]) == pytest.approx((468, 120), abs=1)
    assert len(served.finished(clip)["order"]["corrections"]) == 2
    served.run(clip, corrections=[{"exclude": "contact", "at": 99, "reason": "a slip"}])
    page.goto(f"{served.origin}/#{clip}")
    browser.click(named("Go back to your changes"))
    browser.find(named("Excluded the contact at 99 s", "b"))
    served.api.delete(clip)


@in_chromium
def test_a_contact_is_added_and_an_object_is_called_a_hand(browser, served, clip):
    def drawn(number, table):
        return served.api.get(f"{clip}/runs/{number}/drawing").json()["tables"][table]

    first, second, *_ = drawn(1, "contacts")["t"]
    browser.open(served.address, *DESKTOP)
    browser.click(named("test_a_contact"))
    browser.click(named("Correct"))
    browser.click(named(f"bounce at {first:.2f} s"))
    for _ in range(5):
        browser.click("//button[@aria-label='Next frame']")
    browser.click(named("Add one at this frame"))
    browser.click(named("Check again with these changes"))
    assert "It is seen in this frame" in in_report(browser, "#corrections", 2)
    [added] = served.finished(clip)["order"]["corrections"]
    assert added["add"] == "contact" and first < added["at"] < second
    assert drawn(2, "contacts")["t"][:3] == pytest.approx([first, added["at"], second], abs=1 / 30)

    for number, words, kind in ((3, "This object is one", "pusher"), (4, "It is not one", "body")):
        browser.click(named("Correct"))
        if number == 3:
            browser.click(named("Undo"))
        browser.click(named(words))
        browser.click(named("Check again with these changes"))
        assert "It is seen in the clip" in in_report(browser, "#corrections", number)
        assert drawn(number, "objects")["kind"] == [kind]
        run = served.finished(clip)
        assert len(run["order"]["corrections"]) == 1
        assert (run["result"]["verdict"] == "implausible") == (kind == "body")
