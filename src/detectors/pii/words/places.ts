export const PLACES = `
london paris york
`;
