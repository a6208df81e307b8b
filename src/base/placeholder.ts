/** What stands for a masked value, such as `[EMAIL_ADDRESS_1]`. */
export const PLACEHOLDER = /\[[A-Z][A-Z0-9_]{0,63}_\d{1,7}\]/g;
