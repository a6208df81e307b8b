// In lower case and without accents. A place of several words is listed by those that are no ordinary word.

const COUNTRIES_AND_REGIONS = `
afghanistan africa albania algeria america americas andorra angola antarctica arabia arctic argentina armenia asia atlantic australia austria
azerbaijan bahamas bahrain balkans baltic bangladesh barbados belarus belgium belize benin bermuda bhutan bolivia bosnia botswana brasil brazil
britain brunei bulgaria burkina burma burundi cambodia cameroon canada caribbean chad chile china colombia congo rica croatia cuba cyprus
czechia denmark deutschland dominica ecuador egypt emirates england eritrea espana estonia ethiopia eurasia europa europe fiji finland france
gabon gambia georgia germany ghana greece greenland guatemala guinea guyana haiti herzegovina holland honduras hungary iceland india indonesia
iran iraq ireland israel italia italy jamaica japan jordan kazakhstan kenya korea kosovo kuwait kyrgyzstan lanka laos latvia lebanon lesotho
liberia libya liechtenstein lithuania luxembourg macau macedonia madagascar malawi malaysia maldives mali malta mauritania mauritius
mediterranean mexico moldova monaco mongolia montenegro morocco mozambique myanmar namibia nederland nepal netherlands nicaragua niger nigeria
norge norway oceania oman osterreich pacific pakistan palestine panama papua paraguay persia peru philippines poland polska polsce portugal
prussia puerto rico qatar romania russia rwanda sahara samoa saudi scandinavia schweiz scotland senegal serbia siberia singapore slovakia
slovenia somalia spain sudan suisse suomi suriname sverige sweden switzerland syria taiwan tajikistan tanzania thailand tibet togo tonga
trinidad tunisia turkey turkiye turkmenistan uganda ukraine uruguay usa uk uzbekistan vatican venezuela vietnam wales yemen yugoslavia zambia
zealand zimbabwe alabama alaska arizona arkansas california carolina colorado connecticut dakota delaware florida hampshire hawaii idaho
illinois indiana iowa jersey kansas kentucky louisiana maine maryland massachusetts michigan minnesota mississippi missouri montana nebraska
nevada ohio oklahoma oregon pennsylvania rhode tennessee texas utah vermont virginia washington wisconsin wyoming alberta columbia manitoba
newfoundland ontario quebec saskatchewan scotia queensland tasmania victoria bavaria bayern saxony catalonia andalusia tuscany lombardy sicily
sardinia normandy brittany provence flanders yorkshire cornwall essex surrey sussex kent devon punjab gujarat kerala karnataka maharashtra
rajasthan bengal kashmir pradesh nadu bihar guangdong sichuan hokkaido bali crete alps andes himalayas everest nile thames danube rhine
`;

const CITIES = `
aarhus aberdeen abuja accra adelaide ahmedabad albany albuquerque alexandria algiers amman amsterdam anchorage angeles ankara antwerp anytown
arlington athens atlanta auckland austin baghdad baku baltimore bangalore bangkok barcelona basel beijing beirut belfast belgrade bengaluru
bergen berkeley berlin bern bialystok bilbao birmingham bogota boise bologna bombay bonn bordeaux boston braga brasilia bratislava bremen
brighton brisbane bristol brno bronx brooklyn brussels bruxelles bucharest budapest buenos aires bydgoszcz cairo calgary cambridge canberra
caracas cardiff casablanca charleston charlotte chengdu chennai chicago cincinnati cleveland coimbra cologne columbus copenhagen cordoba cork
coventry curitiba dakar dallas damascus debrecen delhi denver detroit dhaka doha dortmund dresden dubai dublin dundee durban durham
dusseldorf edinburgh edmonton eindhoven espoo essen firenze florence fortaleza frankfurt fresno fukuoka gdansk gdynia geneva geneve genoa
genova ghent glasgow goteborg gothenburg granada graz groningen guadalajara guangzhou hague haifa halifax hamburg hangzhou hannover hanoi
hartford harvard havana heidelberg helsinki hiroshima hobart hollywood honolulu houston hyderabad indianapolis innsbruck islamabad istanbul
izmir jacksonville jaipur jakarta janeiro jeddah jerusalem johannesburg kabul kampala karachi kathmandu katowice kiev kingston kobe kobenhavn
kolkata koln kong krakow krakowie kuala kyiv kyoto lagos lahore lausanne leeds leicester leiden leipzig lille lima limassol linz lisboa lisbon
liverpool ljubljana lodz london louisville lublin lucknow lumpur lviv lyon madrid malaga malmo manchester manhattan manila maribor marseille
mecca medellin melbourne memphis miami milan milano milwaukee minneapolis minsk monterrey montevideo montpellier montreal moscow mumbai munchen
munich nagoya nairobi nanjing nantes naples napoli nashville newark newcastle nicosia norfolk nottingham nuremberg nurnberg nuuk oakland odense
odessa omaha orlando orleans osaka oslo ostrava ottawa oulu oxford palermo paris perth petersburg philadelphia phoenix pittsburgh plymouth
portland porto portsmouth poznan poznaniu prague praha pretoria princeton pune quito raleigh recife rennes reykjavik richmond riga rio riyadh
rochester roma rome rotterdam sacramento salzburg san santa sao sapporo sarajevo seattle seoul sevilla seville shanghai sheffield shenzhen
skopje southampton springfield stanford stavanger stockholm strasbourg stuttgart sydney szczecin szeged taipei tallinn tampa tampere tartu
tashkent tbilisi tehran aviv thessaloniki tirana tokyo torino toronto toulouse trondheim tucson tulsa tunis turin turku uppsala utrecht
valencia vancouver vegas venezia venice verona vienna vilnius warsaw warszawa warszawie wellington wien winnipeg wroclaw wroclawiu wuhan yale
yerevan yokohama york zagreb zaragoza zurich
`;

export const PLACES = COUNTRIES_AND_REGIONS + CITIES;
