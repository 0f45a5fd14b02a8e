// Each control is named after the part of the view that it sets, and is always written from the view.
const CHIPS = ["languages", "difficulty", "platform"];
const OPEN_ENDS = { from: DAYS[0], to: DAYS.at(-1) };
const controlsNamed = (name) => [...document.getElementsByName(name)];

function labelOf(name, value) {
  if (value === "") return name === "rival" ? "no other model" : "all";
  if (name === "model" || name === "rival") return value;
  return TITLES.get(value) ?? spelled(value);
}

function buildControls() {
  for (const select of document.querySelectorAll("select")) {
    select.append(
      ...CHOICES[select.name].map((value) => el("option", { value }, labelOf(select.name, value))),
    );
  }
  for (const name of CHIPS) {
    const chip = (value) =>
      el("label", { class: "chip" }, el("input", { type: "checkbox", name, value }), labelOf(name, value));
    $(name).append(
      el("button", { class: "chip", click: () => choose({ [name]: [] }) }, "All"),
      ...CHOICES[name].map(chip),
    );
  }
  for (const part of document.querySelectorAll("[data-choice]")) {
    part.hidden = CHOICES[part.dataset.choice].filter(Boolean).length < 2;
  }
  $("dates").hidden = $("months-section").hidden = !DAYS.length;
  $("from-slider").max = $("to-slider").max = DAYS.length - 1;
}

// `typedInto` is left as it is, since what it holds may be half a date.
function showControls(view, typedInto) {
  for (const [name, value] of Object.entries(view)) {
    for (const control of controlsNamed(name).filter((each) => each !== typedInto)) {
      if (control.type === "checkbox")
        control.checked = Array.isArray(value) ? value.includes(control.value) : value;
      else control.value = value || (OPEN_ENDS[name] ?? "");
    }
  }
  for (const name of CHIPS) $(name).querySelector("button").ariaPressed = !view[name].length;
  const first = DAYS.filter((day) => day < view.from).length;
  const last = DAYS.filter((day) => !view.to || day <= view.to).length - 1;
  [$("from-slider").value, $("to-slider").value] = [first, last];
  [$("from-slider").ariaValueText, $("to-slider").ariaValueText] = [DAYS[first], DAYS[last]];
  // Where the thumbs meet, the one that has room to move must be on top.
  $("from-slider").style.zIndex = Number(first > DAYS.length / 2);
  $("range").style.setProperty("--from", first / (DAYS.length - 1 || 1));
  $("range").style.setProperty("--to", last / (DAYS.length - 1 || 1));
}

// An end that is not moved is open, so that tasks without a date still count.
const dateChange = (name, day) => ({ [name]: day === OPEN_ENDS[name] ? "" : day });

// What a control asks for. Nothing while a year is being typed.
function changeBy(control) {
  const { name, type, value } = control;
  if (type === "range") {
    const places = [$("from-slider").value, $("to-slider").value];
    return control.id === "from-slider"
      ? dateChange("from", DAYS[Math.min(...places)])
      : dateChange("to", DAYS[Math.max(...places)]);
  }
  if (type === "date")
    return isAllowed(name, value) && !control.validity.badInput ? dateChange(name, value) : null;
  if (CHIPS.includes(name))
    return {
      [name]: controlsNamed(name)
        .filter((box) => box.checked)
        .map((box) => box.value),
    };
  return { [name]: type === "checkbox" ? control.checked : value };
}
