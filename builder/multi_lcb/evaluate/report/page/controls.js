// Each control is named after the part of the view that it sets, and is always written from the view.
const CHIPS = ["languages", "difficulty", "platform"];
const OPEN_ENDS = { from: DAYS[0], to: DAYS.at(-1) };
const controlsNamed = (name) => [...document.getElementsByName(name)];

function labelOf(name, value) {
  if (value === "") return name === "rival" ? "no other model" : "all";
  if (name === "model" || name === "rival") return value;
  return TITLES.get(value) ?? spelled(value);
}

function showOptions(select, values) {
  const shown = [...select.options].map(({ value }) => value);
  if (shown.length === values.length && shown.every((value, place) => value === values[place])) return;
  select.replaceChildren(...values.map((value) => el("option", { value }, labelOf(select.name, value))));
}

function buildControls() {
  for (const select of document.querySelectorAll("select")) showOptions(select, CHOICES[select.name]);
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
  for (const [name, values] of Object.entries(offeredIn(view))) showOptions(controlsNamed(name)[0], values);
  for (const [name, value] of Object.entries(view)) {
    for (const control of controlsNamed(name).filter((each) => each !== typedInto)) {
      if (control.type === "checkbox")
        control.checked = Array.isArray(value) ? value.includes(control.value) : value;
      else control.value = value;
    }
  }
  for (const name of DATES) controlsNamed(name)[0].classList.toggle("empty", !view[name]);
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

// A slider at its end sets no limit, so that tasks without a date still count.
const dateChange = (name, day) => ({ [name]: day === OPEN_ENDS[name] ? "" : day });

// What a control asks for. Nothing while a date is half typed, but a date with an erased part is no limit.
function changeBy(control, view) {
  const { name, type, value } = control;
  if (type === "range") {
    const places = [$("from-slider").value, $("to-slider").value];
    return control.id === "from-slider"
      ? dateChange("from", DAYS[Math.min(...places)])
      : dateChange("to", DAYS[Math.max(...places)]);
  }
  if (type === "date") return isAllowed(name, value) && (value || !isDigitDown) ? { [name]: value } : null;
  if (name === "rival") return { rival: value, model: view.model };
  if (CHIPS.includes(name))
    return {
      [name]: controlsNamed(name)
        .filter((box) => box.checked)
        .map((box) => box.value),
    };
  return { [name]: type === "checkbox" ? control.checked : value };
}
