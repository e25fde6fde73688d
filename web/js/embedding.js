import { classify } from "./sequitur.js";

const [form, output] = [document.forms[0], document.getElementsByTagName("output")[0]];
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  output.value = "Judging…";
  const said = classify(form.premise.value, form.hypothesis.value);
  output.value = await said.then(({ label, evidence }) => `${label}: ${evidence[0].note}`, String);
});
