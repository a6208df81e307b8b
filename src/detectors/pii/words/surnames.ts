export const SURNAMES = `
doe smith johnson williams jones garcia
`;
