"""The report's page, in a real browser."""

import pytest

pytest.importorskip("selenium")

import browser
from awkward import NAMES
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait
from support import export


@pytest.fixture(scope="module")
def chromium():
    if not (browser.CHROMIUM and browser.DRIVER):
        pytest.skip("chromium and chromedriver are not installed")
    with browser.start() as started:
        yield started


@pytest.fixture
def page(chromium, awkward, tmp_path):
    """The page, away from its folder. Whatever a test does, it logs and requests nothing."""
    alone = tmp_path / "index.html"
    alone.write_bytes((awkward.report / "index.html").read_bytes())
    chromium.get("about:blank")
    browser.requests(chromium)
    chromium.get(alone.as_uri())
    wait_for(chromium, "fronts", "Fronts of <script> for")
    yield chromium
    assert chromium.get_log("browser") == []
    assert [url for url in browser.requests(chromium) if not url.startswith("data:")] == [
        alone.as_uri()
    ]


def wait_for(page, slot, text):
    WebDriverWait(page, 20, 0.02).until(
        lambda _: text in page.find_element(By.ID, slot).get_attribute("textContent")
    )


def choose(page, **choices):
    for control, name in choices.items():
        Select(page.find_element(By.ID, control)).select_by_visible_text(name)


def test_it_opens_with_the_findings_and_keeps_names_as_text(page):
    assert "“<script>” carries information" in page.find_element(By.ID, "findings").text
    for control in ("class", "group"):
        assert {option.text for option in Select(page.find_element(By.ID, control)).options} == set(
            NAMES
        )
    assert page.find_elements(By.CSS_SELECTOR, "img, h3 b, svg script") == []
    assert len(page.find_elements(By.CSS_SELECTOR, "script:not([type])")) == 1


def test_the_controls_pick_the_figures(page):
    choose(page, **{"class": "Forró", "group": "50%_a&b", "split": "3"})
    wait_for(page, "fronts", "Fronts of 50%_a&b for Forró, split 3")
    wait_for(page, "convergence", "Convergence of 50%_a&b for Forró, split 3")
    wait_for(page, "features", "for Forró, when scoring 50%_a&b")
    wait_for(page, "wilcoxon", "Forró: is the row's importance lower?")
    choose(page, study="<b>&_%")
    wait_for(page, "floors", "Redundancy of a run")
    wait_for(page, "fronts", "Fronts of 50%_a&b for Forró, split 3")


def test_a_tile_shows_its_figures_and_leads_to_its_searches(page):
    tile = page.find_element(By.CSS_SELECTOR, '[data-tip^="=1+1 for a/b: redundancy"]')
    page.execute_script("arguments[0].scrollIntoView({block: 'center'})", tile)
    ActionChains(page).pause(0.2).move_to_element(tile).perform()
    wait_for(page, "tip", "noise floor")
    tile.click()
    wait_for(page, "fronts", "Fronts of =1+1 for a/b, split 1")
    wait_for(page, "floors", "Redundancy of a run")


def test_hovering_over_a_point_shows_its_values(page, awkward):
    choose(page, **{"class": "a/b", "group": "Forró", "split": "2"})
    wait_for(page, "fronts", "Fronts of Forró for a/b, split 2")
    wanted = ("importance", "a/b", "Forró", "2")
    point = next(
        row
        for row in export(awkward.store, "fronts")
        if (row["study"], row["class"], row["group"], row["split"]) == wanted
    )
    x, y = page.execute_script("""
        const dots = document.querySelectorAll("#fronts desc")[1].parentNode;
        dots.scrollIntoView({block: "center"});
        const {x, y} = dots.getPointAtLength(0).matrixTransform(dots.getScreenCTM());
        return [x, y];""")
    actions = ActionChains(page).pause(0.2)
    actions.w3c_actions.pointer_action.move_to_location(round(x), round(y))
    actions.perform()
    wait_for(page, "tip", "repetition: 1")
    tip = page.find_element(By.ID, "tip").text
    assert f"columns: {point['size']}\n" in tip
    assert tip.endswith(f"test error: {float(point['test_error']):.3f}")
