import { type Check, luhn, stdnum, weightedSum } from "./validators.js";

export interface IdentifierFormat {
  readonly type: string;
  /** The value in capitals, without separators. */
  readonly shape: RegExp;
  /** Cues, other than its own, after which a valid value is of this type. */
  readonly after: readonly string[];
  readonly valid?: Check;
  /** A way of writing it that, with the check, needs no cue. */
  readonly written?: RegExp;
  /** Its check is too weak for that, but enough beside other personal data. */
  readonly plausible?: boolean;
}

const ID = ["NATIONAL_ID"];
const TAX = ["TAX_ID"];
const ID_OR_TAX = [...ID, ...TAX, "US_SSN"];
const HEALTH = ["HEALTH_ID"];
const PASSPORT = ["PASSPORT"];
const LICENCE = ["US_DRIVER_LICENSE"];
const UNBROKEN = /^[A-Z\d]+$/;

const nhs: Check = (value) => weightedSum(value, [10, 9, 8, 7, 6, 5, 4, 3, 2, 1], 11) === 0;
const medicare: Check = (value) => weightedSum(value.slice(0, 8), [1, 3, 7, 9], 10) === Number(value[8]);
const dea: Check = (value) => weightedSum(value.slice(2, 8), [1, 2], 10) === Number(value[8]);
const polishCard: Check = (value) => weightedSum(value, [7, 3, 1, 9, 7, 3, 1, 7, 3], 10) === 0;
const cns: Check = (value) => weightedSum(value, [15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1], 11) === 0;

/** Where two fit equally well, the earlier wins. */
// biome-ignore format: a table reads best with one row a line
export const IDENTIFIER_FORMATS: readonly IdentifierFormat[] = [
  { type: "US_ITIN", shape: /^9\d\d(?:5\d|6[0-5]|7\d|8[0-8]|9[0-24-9])\d{4}$/, after: TAX, written: /^\d{3}-\d\d-\d{4}$/ },
  { type: "US_SSN", shape: /^\d{9}$/, after: ["social"], written: /^\d{3}([-. ])\d\d\1\d{4}$/ },
  { type: "US_PASSPORT", shape: /^[A\d]\d{8}$/, after: PASSPORT },
  { type: "US_MBI", shape: /^[1-9][AC-HJKMNP-RT-Y][AC-HJKMNP-RT-Y\d]\d[AC-HJKMNP-RT-Y][AC-HJKMNP-RT-Y\d]\d[AC-HJKMNP-RT-Y]{2}\d\d$/, after: [...HEALTH, "AU_MEDICARE"], written: /^\w{4}-\w{3}-\w{4}$/ },
  { type: "US_NPI", shape: /^[12]\d{9}$/, after: ["MEDICAL_LICENSE"], valid: (value) => luhn(`80840${value}`) },
  { type: "MEDICAL_LICENSE", shape: /^[ABFGMPR][A-Z9]\d{7}$/, after: [], valid: dea, plausible: true },
  { type: "CA_SIN", shape: /^\d{9}$/, after: [...ID, ...TAX, "sin"], valid: luhn, written: /^\d{3}-\d{3}-\d{3}$/ },
  { type: "UK_NHS", shape: /^\d{10}$/, after: HEALTH, valid: nhs },
  { type: "UK_NINO", shape: /^[A-Z]{2}\d{6}[A-D]$/, after: ID_OR_TAX, written: /^[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]$/ },
  { type: "UK_UTR", shape: /^\d{10}$/, after: TAX, valid: stdnum("gb/utr") },
  { type: "UK_DRIVING_LICENCE", shape: /^[A-Z][A-Z9]{4}\d[0156]\d[0-3]\d\d[A-Z][A-Z9]\d[A-Z]{2}(?:\d\d)?$/, after: LICENCE, written: /^[A-Z\d ]+$/ },
  { type: "IE_PPS", shape: /^\d{7}[A-W][A-IW]?$/, after: ID_OR_TAX, valid: stdnum("ie/pps"), written: UNBROKEN },
  { type: "DE_TAX_ID", shape: /^[1-9]\d{10}$/, after: TAX, valid: stdnum("de/idnr"), plausible: true },
  { type: "DE_PASSPORT", shape: /^[CFGHJK](?=.*[A-Z])[CFGHJ-NPRTV-Z\d]{8}\d?$/, after: PASSPORT },
  { type: "DE_ID_CARD", shape: /^[LMNPRTVWXY][CFGHJ-NPRTV-Z\d]{8}\d?$/, after: [] },
  { type: "DE_SOCIAL_SECURITY", shape: /^\d{8}[A-Z]\d{3}$/, after: ID_OR_TAX, valid: stdnum("de/svnr"), written: /^[A-Z\d ]+$/ },
  { type: "DE_HEALTH_INSURANCE", shape: /^[A-Z]\d{9}$/, after: [] },
  { type: "FR_NIR", shape: /^[12]\d{4}(?:\d\d|2[AB])\d{8}$/, after: [...ID_OR_TAX, ...HEALTH], valid: stdnum("fr/nir"), written: /^\d \d\d \d\d /, plausible: true },
  { type: "FR_TAX_ID", shape: /^[0-3]\d{12}$/, after: TAX, valid: stdnum("fr/nif") },
  { type: "ES_NIF", shape: /^\d{8}[A-Z]$/, after: ID_OR_TAX, valid: stdnum("es/dni"), written: /^[\d.]+-?[A-Z]$/ },
  { type: "ES_NIE", shape: /^[XYZ]\d{7}[A-Z]$/, after: [...ID_OR_TAX, "ES_NIF"], valid: stdnum("es/nie"), written: /^[XYZ]-?\d+-?[A-Z]$/ },
  { type: "ES_PASSPORT", shape: /^[A-Z]{3}\d{6}$/, after: PASSPORT },
  { type: "PT_NIF", shape: /^[1-3]\d{8}$/, after: ["ES_NIF"], valid: stdnum("pt/nif") },
  { type: "IT_FISCAL_CODE", shape: /^[A-Z]{6}[\dL-V]{2}[A-EHLMPRST][\dL-V]{2}[A-Z][\dL-V]{3}[A-Z]$/, after: ID_OR_TAX, written: UNBROKEN },
  { type: "IT_VAT_CODE", shape: /^(?:IT)?\d{11}$/, after: TAX, valid: stdnum("it/iva"), written: /^IT\d+$/ },
  { type: "IT_PASSPORT", shape: /^Y[A-C]\d{7}$/, after: PASSPORT },
  { type: "IT_DRIVER_LICENSE", shape: /^(?:[A-Z]{2}\d{7}[A-Z]|U1[A-Z\d]{7}[A-Z])$/, after: LICENCE },
  { type: "IT_IDENTITY_CARD", shape: /^C[A-Z]\d{5}[A-Z]{2}$/, after: ID },
  { type: "NL_BSN", shape: /^\d{9}$/, after: ID, valid: stdnum("nl/bsn"), plausible: true },
  { type: "BE_NATIONAL_NUMBER", shape: /^\d{11}$/, after: ID_OR_TAX, valid: stdnum("be/nn"), written: /^\d\d\.\d\d\.\d\d-\d{3}\.\d\d$/ },
  { type: "CH_AHV", shape: /^756\d{10}$/, after: ID_OR_TAX, valid: stdnum("ch/ssn"), written: /^756\./ },
  { type: "PL_PESEL", shape: /^\d{11}$/, after: ID_OR_TAX, valid: stdnum("pl/pesel"), plausible: true },
  { type: "PL_NIP", shape: /^(?:PL)?\d{10}$/, after: TAX, valid: stdnum("pl/nip"), written: /^(?:PL ?\d+|\d{3}-\d{3}-\d\d-\d\d|\d{3}-\d\d-\d\d-\d{3})$/ },
  { type: "PL_ID_CARD", shape: /^[A-Z]{3}\d{6}$/, after: ID, valid: polishCard, plausible: true },
  { type: "CZ_BIRTH_NUMBER", shape: /^\d{9,10}$/, after: [], valid: stdnum("cz/rc"), written: /^\d{6}\/\d{4}$/ },
  { type: "RO_CNP", shape: /^[1-8]\d{12}$/, after: ID_OR_TAX, valid: stdnum("ro/cnp"), plausible: true },
  { type: "HR_OIB", shape: /^\d{11}$/, after: [], valid: stdnum("hr/oib") },
  { type: "SE_PERSONNUMMER", shape: /^(?:19|20)?\d{10}$/, after: ID_OR_TAX, valid: (value) => luhn(value.slice(-10)), written: /^(?:19|20)?\d\d[01]\d[0-3]\d-\d{4}$/ },
  { type: "FI_PERSONAL_IDENTITY_CODE", shape: /^\d{6}[A-FU-Y]?\d{3}[\dA-Y]$/, after: [], valid: (value) => finnishCode(value.length === 10 ? `${value.slice(0, 6)}-${value.slice(6)}` : value), written: /^\d{6}[-A-FU-Y]\d{3}\w$/ },
  { type: "DK_CPR", shape: /^[0-3]\d[01]\d{7}$/, after: [], valid: stdnum("dk/cpr"), written: /^\d{6}-\d{4}$/ },
  { type: "NO_FODSELSNUMMER", shape: /^\d{11}$/, after: [...ID_OR_TAX, "SE_PERSONNUMMER"], valid: stdnum("no/fodselsnummer"), plausible: true },
  { type: "TR_NATIONAL_ID", shape: /^[1-9]\d{10}$/, after: ID, valid: stdnum("tr/tckimlik"), plausible: true },
  { type: "IN_AADHAAR", shape: /^[2-9]\d{11}$/, after: ID, valid: stdnum("in/aadhaar"), written: /^\d{4}([ -])\d{4}\1\d{4}$/, plausible: true },
  { type: "IN_PAN", shape: /^[A-Z]{5}\d{4}[A-Z]$/, after: ID_OR_TAX, written: UNBROKEN },
  { type: "IN_PASSPORT", shape: /^[A-Z][1-9]\d{6}$/, after: PASSPORT },
  { type: "IN_VOTER", shape: /^[A-Z]{3}\d{7}$/, after: [] },
  { type: "IN_GSTIN", shape: /^[0-3]\d[A-Z]{5}\d{4}[A-Z][1-9A-Z]Z[A-Z\d]$/, after: TAX, written: UNBROKEN },
  { type: "IN_VEHICLE_REGISTRATION", shape: /^[A-Z]{2}\d\d[A-Z]{1,3}\d{4}$/, after: ["VEHICLE_PLATE"] },
  { type: "BR_CPF", shape: /^\d{11}$/, after: ID_OR_TAX, valid: stdnum("br/cpf"), written: /^\d{3}\.?\d{3}\.?\d{3}-\d\d$/, plausible: true },
  { type: "BR_CNPJ", shape: /^\d{14}$/, after: TAX, valid: stdnum("br/cnpj"), written: /^\d\d\.\d{3}\.\d{3}\/\d{4}-\d\d$/ },
  { type: "BR_RG", shape: /^\d{7,8}[\dX]$/, after: [], written: /^\d\d\.\d{3}\.\d{3}-[\dX]$/ },
  { type: "BR_CNS", shape: /^[12789]\d{14}$/, after: HEALTH, valid: cns },
  { type: "MX_CURP", shape: /^[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d$/, after: ID, written: UNBROKEN },
  { type: "CN_RESIDENT_ID", shape: /^[1-8]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dX]$/, after: ID, valid: stdnum("cn/ric"), written: /^[\dXx ]+$/ },
  { type: "CN_PASSPORT", shape: /^(?:[EG]\d{8}|E[A-Z]\d{7})$/, after: PASSPORT },
  { type: "KR_RRN", shape: /^\d\d[01]\d[0-3]\d[1-8]\d{6}$/, after: [], written: /^\d{6}-\d{7}$/ },
  { type: "SG_NRIC_FIN", shape: /^[STFGM]\d{7}[A-Z]$/, after: ID, written: UNBROKEN },
  { type: "TH_TNIN", shape: /^[1-8]\d{12}$/, after: ID, valid: stdnum("th/idnr"), written: /^\d[- ]\d{4}[- ]\d{5}[- ]\d\d[- ]\d$/ },
  { type: "ZA_ID_NUMBER", shape: /^\d\d[01]\d[0-3]\d{5}[01][89]\d$/, after: ID, valid: luhn, plausible: true },
  { type: "AU_TFN", shape: /^\d{8,9}$/, after: TAX, valid: stdnum("au/tfn") },
  { type: "AU_MEDICARE", shape: /^[2-6]\d{9,10}$/, after: HEALTH, valid: medicare, written: /^\d{4} \d{5} \d$/ },
  { type: "AU_ABN", shape: /^\d{11}$/, after: TAX, valid: stdnum("au/abn") },
  { type: "AU_ACN", shape: /^\d{9}$/, after: [], valid: stdnum("au/acn") },
  { type: "VIN", shape: /^(?=.*[A-Z].*[A-Z])(?=.*[G-Z])[A-HJ-NPR-Z\d]{12}\d{5}$/, after: [], written: UNBROKEN },
];

const finnishCode = stdnum("fi/hetu");
