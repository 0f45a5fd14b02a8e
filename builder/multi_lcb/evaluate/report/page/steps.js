// Decides where one step of Back ends. One drag, one typed date and one search are each a single step.
let step = {};
let isDigitDown = false;

const endStep = () => (step = {});

// A search goes on while its text grows. The first deletion or replacement after that starts another.
function continuesStep(control) {
  const { type, value } = control ?? {};
  const before = step;
  const grows = before.control === control && value?.startsWith(before.value);
  const shrinks = before.control === control && !grows && before.value?.startsWith(value);
  step = { control, value, shrinks };
  if (!control || before.control !== control) return false;
  if (type === "search") return grows || (shrinks && before.shrinks);
  return type === "range" || isDigitDown;
}

function watchSteps(root) {
  root.addEventListener("focusout", endStep);
  root.addEventListener("pointerdown", endStep);
  // A date changes with each key. A slider changes when it is let go, and a search on Enter.
  root.addEventListener("change", ({ target }) => target.type === "date" || endStep());
  root.addEventListener("keydown", ({ target, key }) => {
    isDigitDown = /^\d$/.test(key);
    if (target.type === "date" && !isDigitDown) endStep();
  });
  root.addEventListener("keyup", () => (isDigitDown = false));
}
