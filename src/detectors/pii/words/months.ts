/** From January on, without accents. */
const NAMES = [
  "january jan januar janvier enero janeiro gennaio januari stycznia ledna ocak ianuarie tammikuuta января",
  "february feb februar fevrier febrero fevereiro febbraio februari lutego unora subat februarie helmikuuta февраля",
  "march mar marz mars marzo marco maart marca brezna mart martie maaliskuuta марта",
  "april apr avril abril aprile kwietnia dubna nisan aprilie huhtikuuta апреля",
  "may mai mayo maio maggio mei maja maj kvetna mayis toukokuuta мая",
  "june jun juni juin junio junho giugno czerwca cervna haziran iunie kesakuuta июня",
  "july jul juli juillet julio julho luglio lipca cervence temmuz iulie heinakuuta июля",
  "august aug aout agosto augustus augusti sierpnia srpna agustos elokuuta августа",
  "september sep sept septembre septiembre setembro settembre wrzesnia zari eylul septembrie syyskuuta сентября",
  "october oct oktober octobre octubre outubro ottobre pazdziernika rijna ekim octombrie lokakuuta октября",
  "november nov novembre noviembre novembro listopada listopadu kasim noiembrie marraskuuta ноября",
  "december dec dezember decembre diciembre dezembro dicembre grudnia prosince aralik decembrie joulukuuta декабря",
];

export const MONTHS = NAMES.join(" ");

export function monthNumber(word: string): number | undefined {
  return NAMES.findIndex((names) => names.split(" ").includes(word)) + 1 || undefined;
}
