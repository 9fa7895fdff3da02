export const element = (id) => document.getElementById(id);

// A child that is a string goes in as text.
export function made(tag, properties, ...children) {
  const result = Object.assign(document.createElement(tag), properties);
  result.append(...children);
  return result;
}

// `disabled` would take the focus from a button, and a user of the keyboard would lose their place.
export const setUsable = (id, isUsable) => element(id).setAttribute("aria-disabled", !isUsable);

// The bar under the header. `offers` has what each of its buttons does, by its label.
export function notify(text, offers = {}) {
  const buttons = Object.entries(offers).map(([label, onclick]) => made("button", { onclick }, label));
  const hadFocus = element("notice").contains(document.activeElement);
  element("notice").replaceChildren(made("span", {}, text), ...buttons);
  element("notice").hidden = !text;
  if (hadFocus) (buttons[0] ?? element("choice")).focus();
}
