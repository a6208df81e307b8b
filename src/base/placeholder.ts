const NAME = String.raw`[A-Z](?:[A-Z0-9]|\\?_){0,63}\\?_\d{1,7}`;

/** What stands for a masked value, such as `[EMAIL_ADDRESS_1]`, also with Markdown's escapes. */
export const PLACEHOLDER = new RegExp(String.raw`\\\[${NAME}\\\]|\[${NAME}\]`, "g");
