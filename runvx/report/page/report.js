// Lists the tests of results.js. Text from a test only ever goes into textContent.
"use strict";

const OUTCOMES = ["failed", "error", "unverified", "passed"];
const OPEN_AT_FIRST = 5;
const SHORT_CLIP = 200; // up to so many frames, the timeline shows those that held too

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function fromTemplate(id, texts = {}) {
  const node = document.getElementById(id).content.firstElementChild.cloneNode(true);
  for (const [name, text] of Object.entries(texts))
    node.querySelector(`.${name}`).textContent = text;
  return node;
}

// One list for each compare statement, and for each level of a pyramid.
function groupMismatches(mismatches) {
  const groups = new Map();
  for (const mismatch of mismatches) {
    const key = JSON.stringify([mismatch.object, mismatch.script, mismatch.line, mismatch.level]);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(mismatch);
  }
  return [...groups.values()];
}

function figuresOf({ frame, first, differing, compared, largest_error }) {
  const figures = [["Frame", frame]];
  if (first) {
    const share = Number(((100 * differing) / compared).toPrecision(2));
    figures.push(
      ["First difference", `x=${first.x}, y=${first.y}`],
      ["Expected", shortNumber(first.expected)],
      ["Actual", shortNumber(first.actual)],
      ["Differing", `${differing} of ${compared} (${share}%)`],
      ["Largest error", shortNumber(largest_error)],
    );
  }
  return figures.map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, String(value))),
  );
}

function timelineOf(test, mismatches, buttonFor) {
  const cells = mismatches.map((each) => [each.frame, buttonFor(each, String(each.frame))]);
  const { first, end } = test.frames;
  if (end - first <= SHORT_CLIP && test.mismatch_count === test.mismatches.length) {
    const failed = new Set(mismatches.map((each) => each.frame));
    for (let frame = first; frame < end; frame++)
      if (!failed.has(frame)) cells.push([frame, element("span", {}, String(frame))]);
  }
  return cells.sort((a, b) => a[0] - b[0]).map(([, cell]) => cell);
}

function showComparison(test, mismatches) {
  const { object, script, line, level } = mismatches[0];
  const section = fromTemplate("comparison", {
    object: level ? `${object}, level ${level}` : object,
    source: `differs in ${mismatches.length} frame(s)` + (script ? ` \u00b7 ${script}:${line}` : ""),
  });
  const pictured = mismatches.filter((each) => each.pictures);
  const buttons = new Map();

  function select(mismatch) {
    for (const [button, own] of buttons) button.setAttribute("aria-pressed", own === mismatch);
    section.querySelector(".detail").textContent = mismatch.detail;
    section.querySelector(".figures").replaceChildren(...figuresOf(mismatch));
    const evidence = section.querySelector(".evidence");
    if (mismatch.pictures) evidence.replaceChildren(new Viewer(mismatch).root);
    else if (pictured.length > 0)
      evidence.textContent = "Only the first mismatches of a test have pictures.";
  }

  function buttonFor(mismatch, ...children) {
    const button = element("button", { title: `Frame ${mismatch.frame}` }, ...children);
    button.onclick = () => select(mismatch);
    buttons.set(button, mismatch);
    return button;
  }

  const thumbnail = (each) =>
    buttonFor(each, element("img", { src: `${each.pictures}-difference.png`, alt: "" }),
              `frame ${each.frame}`);
  section.querySelector(".timeline").append(...timelineOf(test, mismatches, buttonFor));
  section.querySelector(".strip").append(...pictured.map(thumbnail));
  section.querySelector(".strip").hidden = pictured.length < 2;
  select(mismatches[0]);
  return section;
}

function bodyOf(test) {
  const parts = groupMismatches(test.mismatches).map((group) => showComparison(test, group));
  const omitted = test.mismatch_count - test.mismatches.length;
  if (omitted > 0) parts.push(element("p", { className: "log" }, `${omitted} more mismatch(es)`));
  const log = test.output || test.messages || test.reason || "Every comparison held.";
  parts.push(element("details", { className: "log", open: parts.length === 0 },
                     element("summary", {}, "Output"), element("pre", {}, log)));
  return parts;
}

// A test's pictures load when it is first opened.
function showTest(test, index) {
  const card = fromTemplate("test", {
    badge: test.outcome,
    name: test.name,
    reason: test.reason ?? "",
    time: `${(test.milliseconds / 1000).toFixed(2)} s`,
  });
  card.classList.add(test.outcome);
  card.open = index < OPEN_AT_FIRST && test.exit_status !== 0;
  const fill = () => card.append(...bodyOf(test));
  if (card.open) fill();
  else card.addEventListener("toggle", fill, { once: true });
  return card;
}

function showResults() {
  const counts = OUTCOMES.filter((outcome) => results.summary[outcome] > 0).map((outcome) =>
    element("li", { className: outcome }, `${results.summary[outcome]} ${outcome}`),
  );
  document.getElementById("summary").append(...counts);
  document.title = `${counts.map((count) => count.textContent).join(", ")} - runvx report`;
  const seconds = (results.milliseconds / 1000).toFixed(1);
  document.getElementById("about").textContent =
    `${results.tests.length} test(s) in ${seconds} s, runvx ${results.version}`;

  const tests = OUTCOMES.flatMap((kind) => results.tests.filter((test) => test.outcome === kind));
  const cards = tests.map(showTest);
  document.getElementById("tests").replaceChildren(...cards);
  document.getElementById("search").oninput = ({ target }) =>
    cards.forEach((card, i) => (card.hidden = !tests[i].name.includes(target.value)));
}

showResults();
