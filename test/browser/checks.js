// Uses the report that ./run makes as a person would, and tells the console what it finds.
"use strict";

const faults = [];
addEventListener("error", (event) => faults.push(event.message ?? event.target.src), true);
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));

const all = (root, selector) => [...root.querySelectorAll(selector)];
const texts = (root, selector) => all(root, selector).map((node) => node.textContent);
const cardOf = (name) => all(document, ".test").find((card) => texts(card, ".name")[0] === name);
const readout = (root) => texts(root, ".position, tbody td");

// Pictures and samples arrive when they will, so a value is given time to become right.
async function expect(read, expected) {
  const deadline = Date.now() + 20000;
  while (JSON.stringify(read()) !== JSON.stringify(expected)) {
    if (Date.now() > deadline)
      throw new Error(`${JSON.stringify(read())}, expected ${JSON.stringify(expected)}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

function enter(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input"));
}

// At shares of the target's width and height.
function point(target, type, x, y) {
  const box = target.getBoundingClientRect();
  const at = { clientX: box.left + x * box.width, clientY: box.top + y * box.height };
  target.dispatchEvent(new PointerEvent(type, { ...at, buttons: 1 }));
}

const checks = {
  async "the summary counts the tests"() {
    await expect(() => texts(document, "#summary li"), ["3 failed", "1 passed"]);
  },

  async "a clip shows its wrong frame and pixel"(clip) {
    await expect(() => all(clip, ".timeline > *").length, 30);
    await expect(() => texts(clip, ".timeline button"), ["17", "23"]);
    await expect(() => texts(clip, "dd"), ["17", "x=40, y=21", "99", "0", "1 of 3072 (0.033%)", "99"]);
    await expect(() => readout(clip), ["x=40, y=21", "L", "99", "0", "-99"]);
    await expect(() => all(clip, "img").map((image) => image.naturalWidth), [64, 64, 64, 64, 64]);
  },

  async "the marker is on that pixel"(clip) {
    const [stage, marker] = [".stage", ".marker"].map((name) =>
      clip.querySelector(name).getBoundingClientRect());
    const x = (64 * (marker.left + marker.width / 2 - stage.left)) / stage.width;
    const y = (48 * (marker.top + marker.height / 2 - stage.top)) / stage.height;
    await expect(() => [x, y].map(Math.floor), [40, 21]);
  },

  async "the slider uncovers the actual image"(clip) {
    enter(clip.querySelector(".wipe input"), 20);
    await expect(() => getComputedStyle(clip.querySelector("img.actual")).clipPath,
                 "inset(0px 0px 0px 20%)");
  },

  async "the zoom follows the pointer and the keys"(clip) {
    const canvas = clip.querySelector("canvas");
    point(clip.querySelector(".stage"), "pointerdown", 10.5 / 64, 30.5 / 48);
    await expect(() => readout(clip), ["x=10, y=30", "L", "0", "0", "0"]);
    canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowUp", bubbles: true }));
    await expect(() => readout(clip)[0], "x=10, y=29");
    point(canvas, "click", 0.05, 0.95);
    await expect(() => readout(clip)[0], "x=6, y=33");
    clip.querySelector(".readout button").click();
    await expect(() => readout(clip)[0], "x=40, y=21");
  },

  async "the strip chooses another frame"(clip) {
    all(clip, ".strip button")[1].click();
    await expect(() => texts(clip, "dd")[0], "23");
    await expect(() => readout(clip), ["x=0, y=0", "L", "5", "0", "-5"]);
  },

  async "samples of other formats are exact"() {
    await expect(() => all(cardOf("formats.gdf"), ".comparison").map(readout), [
      ["x=10, y=1", "L", "1", "0", "-1"],
      ["x=1, y=0", "L", "-1.5", "0", "1.5"],
      ["x=2, y=2", "Y", "0", "0", "0", "U", "0", "0", "0", "V", "7", "0", "-7"],
      ["x=1, y=1", "L", "-256", "0", "256"],
      ["x=1, y=0", "L", "3073", "0", "-3073"],
      ["x=1, y=0", "L", "0.50000006", "0", "-0.50000006"],
      ["x=2, y=2", "Y", "0", "0", "0", "U", "0", "0", "0", "V", "32832", "0", "-32832"],
    ]);
  },

  async "the page says how deep samples are shown"() {
    await expect(() => texts(cardOf("formats.gdf"), ".legend"), [
      "",
      "Both are shown from -1.5 (black) to 0 (white).",
      "",
      "Both are shown from -256 (black) to 0 (white).",
      "Both are shown from 0 (black) to 4095 (white).",
      "Both are shown from 0 (black) to 1 (white). NaN is magenta, infinity orange, and minus infinity blue.",
      "Both are shown by their top 8 bits. A sample is 64 times its code.",
    ]);
  },

  async "names stay text"() {
    const card = cardOf("<img src=x onerror=alert(1)>.gdf");
    await expect(() => texts(card, ".object"), ["</script><b>x"]);
    await expect(() => all(card, "img, b b").length, 0);
  },

  async "a test that passed opens on request"() {
    const card = cardOf("passes.gdf");
    await expect(() => card.open, false);
    card.querySelector("summary").click();
    await expect(() => texts(card, "pre").join().includes("OK: scalar COMPARE MATCHED"), true);
  },

  async "the filter hides other tests"() {
    enter(document.getElementById("search"), "form");
    await expect(() => texts(document, ".test:not([hidden]) .name"), ["formats.gdf"]);
  },

  async "nothing threw, or failed to load"() {
    await expect(() => faults, []);
  },
};

addEventListener("load", async () => {
  let passed = 0, failed = 0;
  for (const [name, check] of Object.entries(checks)) {
    try {
      await check(cardOf("clip.gdf"));
      passed++;
    } catch (error) {
      console.log(`FAILED: ${name}: ${error.message}`);
      failed++;
    }
  }
  console.log(`${passed} browser checks passed, ${failed} failed`);
  close();
});
