export const ENGLISH_WORDS = `
user customer patient email phone address number write account service
`;
