export const GIVEN_NAMES = `
john jane james mary robert michael david sarah maria anna alice bob peter paul emma
`;
