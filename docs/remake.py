"""Remakes report.schema.json and, if Chromium is installed, report.png: python docs/remake.py"""

import io
import json
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import pivot
from pivot.cli.verify import SAMPLES
from pivot.report.html import render_html
from pivot.report.model import Report

DOCS = Path(__file__).parent

schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | Report.model_json_schema()
(DOCS / "report.schema.json").write_text(json.dumps(schema, ensure_ascii=False) + "\n", "utf-8")

if chromium := shutil.which("chromium"):
    clip = SAMPLES / "unlawful.mp4"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(
            viewport={"width": 1280, "height": 1220}
        )
        page.set_content(render_html(pivot.verify(clip), clip))
        page.locator(".finding").first.evaluate("finding => finding.open = true")
        page.wait_for_selector("#still")
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1000).save(DOCS / "report.png", optimize=True)
