// The table of kernels by GPUs, over the data that html_kernels.c writes. Users' text only ever becomes text
// nodes. One page of rows exists at a time, and a kernel's launches only once it is opened.
"use strict";

/**
 * @typedef {{line: number, before: string, marked: string, after: string}} Excerpt
 * @typedef {{place: string, label: ?string, excerpt: ?Excerpt, figures: string[], notes: string[]}} Site
 * @typedef {{of: string, least?: number, most?: number, rule: string, callers: ?string}} Bound
 * @typedef {object} Verdict What is shown of one launch on one GPU.
 * @property {string} outcome
 * @property {Bound[]} bounds
 * @property {string[]} why
 * @property {string[]} assumes
 * @property {{name: string, value: number}[]} witness
 * @property {boolean} fitsBelow
 * @property {boolean} failsAbove
 * @typedef {object} Cell One kernel on one GPU.
 * @property {number} gpu
 * @property {string} outcome
 * @property {Array<?number>} needs As NEEDS names them.
 * @property {[number, number][]} launches Positions in `sites` and in `verdicts`.
 * @property {string[]} [findings]
 * @typedef {{name: string, short?: string, file: string, cells: Cell[]}} Kernel
 * @typedef {{gpu: string, verdict: Verdict}} Judged
 * @typedef {{kind: "fit" | "fail" | "doubt", from: number, to: number}} Span
 */

const PAGE_ROWS = 100;
const WORST_FIRST = ["fails", "unchecked", "ceiling", "waived", "proved", "not-launched"];
const NEEDS = ["Registers", "Static shared", "Stack", "Largest block"];
const LARGEST_INT = 2 ** 31 - 1;

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @type {{gpus: string[], sites: Site[], verdicts: Verdict[], kernels: Kernel[]}} */
const data = JSON.parse(byId("data").textContent ?? "");

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, className, ...children) {
    const element = document.createElement(tag);
    element.className = className;
    element.append(...children);
    return element;
}

/** @param {?number} number */
function grouped(number) {
    return number === null ? "?" : number.toLocaleString("en-US");
}

/** @param {string} outcome */
function badge(outcome) {
    return make("span", `outcome ${outcome}`, outcome.replace("-", " "));
}

/** @param {string[]} outcomes */
function worstRank(outcomes) {
    return Math.min(...outcomes.map(outcome => WORST_FIRST.indexOf(outcome)));
}

/** @type {(verdict: Verdict, input: string, end: number) => {spans: Span[], words: string}} */
function failingRange({witness, fitsBelow, failsAbove}, input, end) {
    if (!witness.length) return {spans: [{kind: "fail", from: 0, to: end}], words: "fails"};
    const values = witness.map(({name, value}) => `${name} is ${grouped(value)}`).join(" and ");
    const words = failsAbove ? `fails once ${values} or more` : `fails when ${values}`;
    const at = witness.find(({name}) => name === input)?.value;
    if (at === undefined) return {spans: [{kind: "doubt", from: 0, to: end}], words};
    /** @type {Span[]} */
    const spans = [
        {kind: fitsBelow ? "fit" : "doubt", from: 0, to: at},
        {kind: "fail", from: at, to: failsAbove ? end : at + 1}
    ];
    return {spans: [...spans, {kind: "doubt", from: spans[1].to, to: end}], words};
}

/**
 * The values of an input, from 0 to `end`, for which the launch fits, fails or is not known to do either.
 * @type {(verdict: Verdict, input: string, end: number) => {spans: Span[], words: string}}
 */
function rangeOf(verdict, input, end) {
    if (verdict.outcome === "fails") return failingRange(verdict, input, end);
    const bounds = verdict.bounds.filter(bound => bound.of === input);
    const least = Math.max(...bounds.map(bound => bound.least ?? -Infinity));
    const most = Math.min(...bounds.map(bound => bound.most ?? Infinity));
    const limits = (least > -Infinity ? ` from ${grouped(least)}` : "") +
        (most < Infinity ? ` up to ${grouped(most)}` : "");
    const rules = bounds.length ? ` [${[...new Set(bounds.map(bound => bound.rule))].join(", ")}]` : "";
    const isUnchecked = verdict.outcome === "unchecked";
    return {
        spans: [
            {kind: "fail", from: 0, to: least},
            {kind: isUnchecked ? "doubt" : "fit", from: Math.max(least, 0), to: Math.min(most + 1, end)},
            {kind: "fail", from: Math.max(most + 1, 0), to: end}
        ],
        words: `${isUnchecked ? "unchecked" : "fits"}${limits}${rules}`,
    };
}

/**
 * A bar for each GPU, on one logarithmic scale. `input` is "" for a launch that no input bounds.
 * @type {(input: string, judged: Judged[]) => HTMLElement[]}
 */
function barsOf(input, judged) {
    const bounds = judged.flatMap(({verdict}) => verdict.bounds).filter(bound => bound.of === input);
    const marks = judged.flatMap(({verdict}) => verdict.witness.map(({value}) => value))
                      .concat(bounds.map(bound => bound.most ?? bound.least ?? 0));
    const end = marks.every(mark => mark < LARGEST_INT) ? LARGEST_INT :
                                                          2 ** Math.ceil(Math.log2(Math.max(...marks)) + 2);
    const bars = make("div", "bars");
    for (const {gpu, verdict} of judged) {
        const {spans, words} = rangeOf(verdict, input, end);
        const bar = make("div", "bar");
        for (const {kind, from, to} of spans.filter(span => span.from >= 0 && span.to > span.from))
            bar.appendChild(make("span", kind)).style.flexGrow =
                String(1000 * Math.log2((to + 1) / (from + 1)));
        bars.append(make("span", "", gpu), bar, make("span", "words", words));
    }
    if (!input) return [bars];
    const ticks = [0, Math.sqrt(end), end].map(value => value.toLocaleString("en-US", {notation: "compact"}));
    bars.append(make("div", "scale", ...ticks.map(tick => make("span", "", tick))));
    const callers = bounds.find(bound => bound.callers)?.callers;
    return [make("p", "", "Values of ", make("code", "", input), callers ? `, where ${callers}` : ""), bars];
}

/**
 * A line for each text, which names its GPUs unless it holds on all.
 * @type {(tag: string, judged: Judged[], textsOf: (verdict: Verdict) => string[]) => HTMLElement[]}
 */
function taggedLines(tag, judged, textsOf) {
    return [...new Set(judged.flatMap(({verdict}) => textsOf(verdict)))].map(text => {
        const gpus = judged.filter(({verdict}) => textsOf(verdict).includes(text)).map(({gpu}) => gpu);
        return make(
            "p", "", make("span", "tag", `${tag}: `), text,
            gpus.length < judged.length ? ` (on ${gpus.join(", ")})` : "");
    });
}

/** @type {(site: Site, judged: Judged[]) => HTMLElement[]} */
function launchBody({excerpt, figures, notes}, judged) {
    const failing = judged.flatMap(({verdict}) => verdict.witness.slice(0, 1)).map(({name}) => name);
    const bounded = judged.flatMap(({verdict}) => verdict.bounds).map(bound => bound.of);
    const inputs = new Set([...failing, ...bounded]);
    return [
        ...excerpt ? [make(
                         "pre", "source", make("i", "", String(excerpt.line)), excerpt.before,
                         make("mark", "", excerpt.marked), excerpt.after)] :
                     [],
        ...figures.length ? [make("pre", "source", figures.join("\n"))] : [],
        ...[...inputs.size ? inputs : [""]].flatMap(input => barsOf(input, judged)),
        ...taggedLines("why", judged, verdict => verdict.why),
        ...taggedLines(
            "assumes", judged, verdict => verdict.assumes.length ? [verdict.assumes.join(", ")] : []),
        ...notes.map(note => make("p", "", make("span", "tag", "note: "), note)),
    ];
}

/** @type {(site: Site, judged: Judged[], isOpen: boolean) => HTMLElement} */
function launchView(site, judged, isOpen) {
    const worst = WORST_FIRST[worstRank(judged.map(({verdict}) => verdict.outcome))];
    const summary = make(
        "summary", "", make("code", "", site.place), site.label ? ` (${site.label}) ` : " ", badge(worst));
    const view = make("details", "launch", summary);
    const fill = () => view.append(...launchBody(site, judged));
    if (view.toggleAttribute("open", isOpen))
        fill();
    else
        summary.addEventListener("click", fill, {once: true});
    return view;
}

/** @type {(kernel: Kernel, cells: Cell[]) => HTMLElement} */
function kernelView(kernel, cells) {
    /** @type {Map<number, Judged[]>} */
    const bySite = new Map();
    for (const cell of cells)
        for (const [site, verdict] of cell.launches)
            bySite.set(
                site,
                [...bySite.get(site) ?? [], {gpu: data.gpus[cell.gpu], verdict: data.verdicts[verdict]}]);
    const needs = make(
        "table", "counts",
        make("thead", "", make("tr", "", ...["GPU", ...NEEDS].map(name => make("th", "", name)))),
        make(
            "tbody", "",
            ...cells.map(
                cell => make(
                    "tr", "", make("th", "", data.gpus[cell.gpu]),
                    ...cell.needs.map(need => make("td", "", grouped(need)))))));
    const view = make(
        "div", "opened", kernel.short ? make("pre", "source", kernel.name) : "",
        make("div", "scroll", needs));
    for (const cell of cells)
        view.append(...(cell.findings ?? [])
                        .map(line => make("p", "", make("span", "tag", `${data.gpus[cell.gpu]}: `), line)));
    for (const [site, judged] of bySite) view.append(launchView(data.sites[site], judged, bySite.size === 1));
    if (!bySite.size) view.append(make("p", "quiet", "No launch of it is known."));
    return view;
}

/** @typedef {{kernel: Kernel, cells: Cell[]}} Row A kernel, with its cells on the GPUs that are shown. */

/** @type {(row: Row, gpus: number[]) => HTMLElement} */
function rowView({kernel, cells}, gpus) {
    const button = make("button", "", make("code", "", kernel.short ?? kernel.name));
    const outcomes = gpus.map(gpu => cells.find(cell => cell.gpu === gpu)?.outcome);
    const row = make(
        "tr", "", make("th", "", button, " ", make("span", "quiet", kernel.file)),
        ...outcomes.map(outcome => make("td", "", outcome ? badge(outcome) : "")));
    button.setAttribute("aria-expanded", "false");
    button.addEventListener("click", () => {
        const opens = button.getAttribute("aria-expanded") === "false";
        button.setAttribute("aria-expanded", String(opens));
        if (!opens) return row.nextElementSibling?.remove();
        const holder = make("td", "", kernelView(kernel, cells));
        holder.setAttribute("colspan", String(gpus.length + 1));
        row.after(make("tr", "", holder));
    });
    return row;
}

/** @type {Record<string, (row: Row) => number | string>} */
const SORT_KEYS = {
    outcome: ({cells}) => worstRank(cells.map(cell => cell.outcome)),
    name: ({kernel}) => kernel.name.toLowerCase(),
    file: ({kernel}) => kernel.file,
    registers: ({cells}) => -Math.max(...cells.map(cell => cell.needs[0] ?? -1)),
    shared: ({cells}) => -Math.max(...cells.map(cell => cell.needs[1] ?? -1)),
};

const searchTexts = data.kernels.map(kernel => `${kernel.name} ${kernel.file}`.toLowerCase());

/** @type {(gpus: number[]) => Row[]} */
function chosenRows(gpus) {
    const words = byId("search").value.toLowerCase().split(/\s+/);
    const outcome = byId("outcome").value;
    return data.kernels.filter((_, position) => words.every(word => searchTexts[position].includes(word)))
        .map(kernel => ({kernel, cells: kernel.cells.filter(cell => gpus.includes(cell.gpu))}))
        .filter(({cells}) => cells.some(cell => !outcome || cell.outcome === outcome))
        .map(row => ({row, key: SORT_KEYS[byId("sort").value](row)}))
        .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
        .map(({row}) => row);
}

function showKernels() {
    const gpus = byId("gpu").value ? [Number(byId("gpu").value)] : [...data.gpus.keys()];
    const rows = chosenRows(gpus);
    const [head, body] = byId("kernels").children;
    let shown = 0;
    const showMore = () => {
        const added = rows.slice(shown, shown + PAGE_ROWS).map(row => rowView(row, gpus));
        body.append(...added);
        shown += added.length;
        byId("more").hidden = shown === rows.length;
        byId("count").textContent = `${shown < rows.length ? `The first ${grouped(shown)} of ` : ""}${
            grouped(rows.length)} kernel${rows.length === 1 ? "" : "s"}`;
        return added[0];
    };
    head.replaceChildren(
        make("tr", "", ...["Kernel", ...gpus.map(gpu => data.gpus[gpu])].map(name => make("th", "", name))));
    body.replaceChildren();
    byId("more").onclick = () => showMore().querySelector("button")?.focus();
    showMore();
}

byId("gpu").append(...data.gpus.map((name, position) => new Option(name, String(position))));
byId("search").addEventListener("input", showKernels);
for (const id of ["outcome", "gpu", "sort"]) byId(id).addEventListener("change", showKernels);
showKernels();
