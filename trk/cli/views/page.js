"use strict";
// The overview draws only the best sentences of a long text, and two links of each.
const MAX_DRAWN = 250;
const RADIUS = 92;

function shape(parent, name, attributes) {
  const made = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  return parent.appendChild(made);
}

function setUp(section) {
  const spans = [...section.querySelectorAll("article span")];
  const numbers = new Map(spans.map((span, node) => [span, node]));
  const svg = section.querySelector("svg");
  const status = section.querySelector(".status");
  const list = section.querySelector("ol");
  const overview = shape(svg, "g", { class: "overview" });
  const detail = shape(svg, "g", { class: "detail" });
  const largest = Math.min(7, Math.max(2.2, 190 / spans.length));
  let marked = [];
  let held = null;

  const heat = (node) => Number(spans[node].style.getPropertyValue("--heat"));
  const links = (node) =>
    (spans[node].dataset.links?.match(/\S+/g) ?? []).map((link) => link.split(":").map(Number));

  function place(node, radius = RADIUS) {
    const angle = (2 * Math.PI * node) / spans.length;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  }

  function dot(parent, node) {
    const [cx, cy] = place(node);
    const r = largest * (0.35 + 0.65 * heat(node));
    const kind = spans[node].dataset.rank ? "chosen" : "";
    shape(parent, "circle", { cx, cy, r, class: kind, "data-to": node });
  }

  function chord(parent, from, to, width) {
    const [start, end] = [place(from), place(to)];
    const bend = start.map((value, axis) => (value + end[axis]) / 6);
    shape(parent, "path", { d: `M${start} Q${bend} ${end}`, "stroke-width": width });
  }

  function mark(node, kind) {
    spans[node].classList.add(kind);
    marked.push(spans[node]);
    dot(detail, node);
    const [x, y] = place(node, RADIUS + 12);
    shape(detail, "text", { x, y }).textContent = node + 1;
  }

  function show(node) {
    for (const span of marked) span.classList.remove("pointed", "linked");
    marked = [];
    detail.replaceChildren();
    list.replaceChildren();
    const strongest = links(node);
    for (const [target, share] of strongest) {
      chord(detail, node, target, 0.5 + (2 * share) / (strongest[0][1] || 1));
      mark(target, "linked");
      const item = list.appendChild(document.createElement("li"));
      item.dataset.to = target;
      item.appendChild(document.createElement("b")).textContent =
        `${(100 * share).toFixed(share < 0.1 ? 1 : 0)}% to ${target + 1}: `;
      item.append(spans[target].textContent);
    }
    mark(node, "pointed");
    const { score, rank, links: listed } = spans[node].dataset;
    let about = strongest.length ? "The walk leaves it by these links:" : "It has no links.";
    if (listed === undefined) about = "In a text this long, only the best sentences show links.";
    const choice = rank ? `, choice ${rank}` : "";
    status.textContent = `Sentence ${node + 1}: score ${score}${choice}. ${about}`;
  }

  function point({ target }) {
    const node = numbers.get(target) ?? target.dataset.to;
    if (node !== undefined && held === null && !list.contains(target)) show(Number(node));
  }

  function hold({ target }) {
    const jump = target.closest("[data-to]");
    const node = jump ? Number(jump.dataset.to) : numbers.get(target);
    held = node === undefined || node === held ? null : node;
    if (node !== undefined) show(node);
    if (jump) spans[node].scrollIntoView({ block: "center" });
  }

  const score = (node) => Number(spans[node].dataset.score);
  const drawn = [...spans.keys()].sort((a, b) => score(b) - score(a)).slice(0, MAX_DRAWN);
  const thickness = drawn.length > 60 ? 0.25 : 0.6;
  for (const node of drawn) {
    for (const [target] of links(node).slice(0, 2)) chord(overview, node, target, thickness);
  }
  const chosenLast = (a, b) => !!spans[a].dataset.rank - !!spans[b].dataset.rank;
  for (const node of drawn.reverse().sort(chosenLast)) dot(overview, node);
  section.addEventListener("mouseover", point);
  section.addEventListener("focusin", point);
  section.addEventListener("click", hold);
}

document.title = `${document.querySelector("h1").textContent} – trk`;
document.querySelectorAll("section:has(article)").forEach(setUp);
