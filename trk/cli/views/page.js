"use strict";
// The overview draws only the best sentences of a long text, and two supporters of each.
const MAX_DRAWN = 250;
const RADIUS = 92;
const LABEL_RADIUS = 110;
const LABEL_GAP = 0.24; // radians: room for five digits

function add(parent, name, attributes = {}, text = "") {
  const made = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.textContent = text;
  return parent.appendChild(made);
}

const onCircle = (angle, radius) => [radius * Math.sin(angle), -radius * Math.cos(angle)];

// Pushes apart the neighbours among some angles, given in order, until all are LABEL_GAP apart.
function spread(angles) {
  for (let round = 0; round < 200 && angles.length > 1; round++) {
    angles.forEach((angle, i) => {
      const next = (i + 1) % angles.length;
      const lack = Math.max(0, LABEL_GAP - (angles[next] + (next ? 0 : 2 * Math.PI) - angle));
      angles[i] -= lack / 2;
      angles[next] += lack / 2;
    });
  }
  return angles;
}

// Draws the overview. Returns a function that highlights one sentence and its supporters.
function drawGraph(svg, spans, supportOf) {
  const overview = add(svg, "g", { class: "overview" });
  const detail = add(svg, "g", { class: "detail" });
  const largest = Math.min(7, Math.max(2.2, 190 / spans.length));
  const heat = (node) => Number(spans[node].style.getPropertyValue("--heat"));
  const angle = (node) => (2 * Math.PI * node) / spans.length;
  const isChosen = (node) => "chosen" in spans[node].dataset;

  function dot(parent, node) {
    const [cx, cy] = onCircle(angle(node), RADIUS);
    const r = largest * (0.35 + 0.65 * heat(node));
    add(parent, "circle", { cx, cy, r, class: isChosen(node) ? "chosen" : "", "data-to": node });
  }

  function chord(parent, from, to, width) {
    const [start, end] = [from, to].map((node) => onCircle(angle(node), RADIUS));
    const bend = start.map((value, axis) => (value + end[axis]) / 6);
    add(parent, "path", { d: `M${start} Q${bend} ${end}`, "stroke-width": width });
  }

  const best = [...spans.keys()].sort((a, b) => isChosen(b) - isChosen(a) || heat(b) - heat(a));
  const drawn = best.slice(0, MAX_DRAWN).reverse();
  for (const node of drawn) {
    for (const [from] of supportOf(node).slice(0, 2)) {
      chord(overview, from, node, drawn.length > 60 ? 0.25 : 0.6);
    }
  }
  for (const node of drawn) dot(overview, node);

  return (node) => {
    const support = supportOf(node);
    detail.replaceChildren();
    for (const [from, share] of support) {
      chord(detail, from, node, 0.5 + (2 * parseFloat(share)) / parseFloat(support[0][1]));
    }
    const named = [node, ...support.map(([from]) => from)].sort((a, b) => a - b);
    spread(named.map(angle)).forEach((moved, i) => {
      const [x1, y1] = onCircle(angle(named[i]), RADIUS);
      const [x2, y2] = onCircle(moved, LABEL_RADIUS - 7);
      const [x, y] = onCircle(moved, LABEL_RADIUS);
      add(detail, "line", { x1, y1, x2, y2 });
      dot(detail, named[i]);
      add(detail, "text", { x, y, class: named[i] === node ? "own" : "" }, named[i] + 1);
    });
  };
}

function setUp(section) {
  const spans = [...section.querySelectorAll("article span")];
  const numbers = new Map(spans.map((span, node) => [span, node]));
  const [panel, why, list, back] = ["aside", ".why", "aside ol", ".back"].map((selector) =>
    section.querySelector(selector),
  );
  const supportOf = (node) =>
    (spans[node].dataset.support?.match(/\S+/g) ?? []).map((link) => {
      const [from, share] = link.split(":");
      return [Number(from), share];
    });
  const highlight = drawGraph(section.querySelector("svg"), spans, supportOf);
  const trail = []; // the elements that jumps started from
  let marked = [];
  let shown = null;

  function link(node, label) {
    const { dir, textContent, dataset } = spans[node];
    const button = add(add(list, "li"), "button", { "data-to": node });
    add(button, "b", { lang: "en" }, `Sentence ${node + 1}${label}`);
    if (dataset.source) add(button, "cite", { dir: "auto" }, dataset.source);
    add(button, "q", { dir }, textContent);
    spans[node].classList.add("linked");
    marked.push(spans[node]);
  }

  function show(node) {
    if (node === shown) return;
    const { outcome, score, other, source, support } = spans[node].dataset;
    for (const span of marked) span.classList.remove("pointed", "linked");
    [shown, marked] = [node, [spans[node]]];
    spans[node].classList.add("pointed");
    why.replaceChildren();
    list.replaceChildren();
    add(why, "h2", {}, `Sentence ${node + 1}`);
    if (source) add(why, "cite", { dir: "auto" }, source);
    add(why, "p", { class: "outcome" }, outcome);
    add(why, "p", {}, score);
    if (support === undefined) add(why, "p", {}, "In a text this long, only the best sentences list their supporters.");
    const supporters = supportOf(node);
    for (const [from, share] of supporters) link(from, ` gives it ${share}`);
    if (other && !supporters.some(([from]) => from === Number(other))) link(Number(other), "");
    highlight(node);
    panel.scrollTop = 0;
  }

  // On a phone the panel lies over the foot of the page, so the focus is lifted clear of it.
  function uncover(element) {
    const [box, cover] = [element, panel].map((each) => each.getBoundingClientRect());
    const isCovered = box.right > cover.left && box.left < cover.right && box.bottom > cover.top;
    if (isCovered) scrollBy(0, Math.min(box.bottom - cover.top + 12, box.top - 4));
  }

  function goTo(element) {
    element.scrollIntoView({ block: "center" });
    element.focus({ preventScroll: true });
    const origin = trail.at(-1);
    back.hidden = !origin;
    back.textContent = `← Back to ${numbers.has(origin) ? `sentence ${numbers.get(origin) + 1}` : "the summary"}`;
  }

  const nodeOf = (element) => numbers.get(element) ?? Number(element.closest("[data-to]")?.dataset.to);

  section.addEventListener("focusin", ({ target }) => {
    if (panel.contains(target) || Number.isNaN(nodeOf(target))) return;
    show(nodeOf(target));
    if (target.matches(":focus-visible")) uncover(target);
  });
  // The pointer only previews: it never takes the panel from a sentence that has the focus.
  section.addEventListener("pointermove", ({ target }) => {
    const isHeld = numbers.has(document.activeElement) || panel.contains(document.activeElement);
    if (!isHeld && !list.contains(target) && !Number.isNaN(nodeOf(target))) show(nodeOf(target));
  });
  section.addEventListener("click", ({ target }) => {
    const jump = target.closest("[data-to]");
    if (target === back) goTo(trail.pop());
    else if (jump) {
      const origin = panel.contains(jump) ? spans[shown] : jump;
      const end = spans[nodeOf(jump)];
      if (origin && origin !== end) trail.push(origin);
      goTo(end);
    }
    if (!panel.contains(document.activeElement) && section.contains(document.activeElement)) {
      uncover(document.activeElement);
    }
  });
  section.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Enter" && numbers.has(target)) (list.querySelector("button") ?? back).focus();
    else if (key === "Escape" && panel.contains(target) && shown !== null) spans[shown].focus();
    else if (key === "Escape" && trail.length) goTo(trail.pop());
    else return;
    event.preventDefault(); // or Enter would also press the button that got the focus
  });
}

document.title = `${document.querySelector("h1").textContent} – trk`;
document.querySelectorAll("section:has(article)").forEach(setUp);
