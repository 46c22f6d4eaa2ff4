"""Headless Firefox."""

import os

import pytest
from harness import ROOT
from selenium import webdriver
from selenium.webdriver.firefox.service import Service
from visitor import find_program


def start_firefox():
    program = find_program("firefox-esr", "firefox")
    driver = find_program("geckodriver", ROOT / "build-geckodriver/bin/geckodriver")
    if not (program and driver):
        pytest.skip("there is no Firefox, or no geckodriver (scripts/install-deps firefox)")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    for flag in ("--headless", "--width=1280", "--height=900"):
        options.add_argument(flag)
    return webdriver.Firefox(service=Service(driver, log_path=os.devnull), options=options)
