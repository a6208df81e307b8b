export const OTHER_WORDS = `
telefon
`;
export const PRODUCTS = `
python google
`;
