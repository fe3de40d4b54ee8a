/**
 * Made-up statements in each broker's layout: a name, the text, the balances that it comes to (see `balances`), and
 * the lines that are skipped.
 */
export const BROKER_FILES = [
  [
    "robinhood, with a split, a merger and a footer",
    `"Activity Date","Process Date","Settle Date","Instrument","Description","Trans Code","Quantity","Price","Amount"
"7/1/2024","7/1/2024","7/1/2024","NEWCO","Newco","MRGS","2","",""
"7/1/2024","7/1/2024","7/1/2024","OLDCO","Oldco","MRGS","10S","",""
"6/10/2024","6/10/2024","6/10/2024","ACME","Acme","SPL","6","",""
"3/6/2024","3/6/2024","3/7/2024","ACME","ACME 3/15/2024 Call $200.00","STO","1","$1.20","$119.95"
"2/15/2024","2/15/2024","2/15/2024","ACME","Cash Div","CDIV","","","$0.48"
"1/17/2024","1/17/2024","1/19/2024","OLDCO","Oldco","Buy","10","$5.00","($50.00)"
"1/16/2024","1/16/2024","1/18/2024","ACME","Acme
CUSIP: 000000000","Buy","2","$185.00","($370.00)"
"1/2/2024","1/2/2024","1/2/2024","","ACH Deposit","ACH","","","$1,000.00"
"","","","","","","","","","For information only."`,
    { USD: "700.43", ACME: "8 for 370", NEWCO: "2 for 50", ACME240315C00200000: "-1 for -119.95" },
    [11],
  ],
  [
    "schwab, with a reinvestment, a reverse split, a takeover and a short sale",
    `"Transactions for account XXXX-1234"
Date,Action,Symbol,Description,Quantity,Price,Fees & Comm,Amount,
09/04/2024,Buy,SHRT,SHORT CO,5,$8.00,,-$40.00,
09/03/2024,Sell Short,SHRT,SHORT CO,5,$10.00,,$50.00,
08/01/2024,Cash Merger,GONE,GONE INC,,,,$300.00,
08/01/2024,Cash Merger Adj,GONE,GONE INC,-10,,,,
06/11/2024 as of 06/10/2024,Reverse Split,BRK/B,BERKSHIRE,3,,,,
06/11/2024 as of 06/10/2024,Reverse Split,000000101,BERKSHIRE XXXREVERSE SPLIT,-12,,,,
04/01/2024,Reinvest Shares,BRK/B,BERKSHIRE,2,$10.00,,-$20.00,
04/01/2024,NRA Tax Adj,BRK/B,BERKSHIRE,,,,-$3.00,
04/01/2024,Qual Div Reinvest,BRK/B,BERKSHIRE,,,,$23.00,
01/16/2024,Buy,GONE,GONE INC,10,$20.00,,-$200.00,
01/16/2024,Buy,BRK/B,BERKSHIRE,10,$10.00,$1.00,-$101.00,
01/02/2024,Wire Funds Received,,WIRE,,,,"$1,000.00",
Transactions Total,,,,,,,"$1,009.00",`,
    { USD: "1009", "BRK-B": "3 for 121" },
    [15],
  ],
  [
    "schwab, as JSON",
    `{"BrokerageTransactions": [
{"Date": "01/16/2024", "Action": "Buy", "Symbol": "ACME", "Quantity": "2", "Price": "$10.00", "Fees & Comm": "", "Amount": "-$20.00"},
{"Date": "01/02/2024", "Action": "MoneyLink Transfer", "Symbol": "", "Amount": "$100.00"}]}`,
    { USD: "80", ACME: "2 for 20" },
    [],
  ],
  [
    "fidelity, with its core position, a reverse split with no old symbol, and a workplace plan",
    `Brokerage

Run Date,Action,Symbol,Description,Type,Price ($),Quantity,Commission ($),Fees ($),Amount ($),Settlement Date
 09/30/2024,Change in Market Value,,TARGET 2050,,,0,,,812.10,
 09/09/2024, REVERSE SPLIT R/S FROM 000000101#REOR M1 ACME INC (ACME) (Cash),ACME,ACME INC,Cash,,20,,,1100,
 09/09/2024, REVERSE SPLIT R/S TO 000000202#REOR M0 ACME INC (000000101) (Cash),,ACME INC,Cash,,-100,,,-1100,
 03/28/2024, REINVESTMENT MONEY MARKET (SPAXX) (Cash),SPAXX,MONEY MARKET,Cash,1,4.5,,,-4.5,
 03/28/2024, DIVIDEND RECEIVED MONEY MARKET (SPAXX) (Cash),SPAXX,MONEY MARKET,Cash,,0,,,4.5,
 02/01/2024, YOU SOLD OPENING TRANSACTION CALL (ACME) (Cash), -ACME240315C12,CALL,Cash,0.5,-1,0.65,0.02,49.33,
 01/16/2024, YOU BOUGHT ACME INC (ACME) (Cash),ACME,ACME INC,Cash,10,100,,,-1000,01/18/2024
 01/02/2024, TRANSFERRED FROM VS X1 MONEY MARKET (SPAXX) (Cash),SPAXX,MONEY MARKET,Cash,1,2000,,,2000,

"Date downloaded 10/01/2024 3:00 pm"`,
    { USD: "1053.83", ACME: "20 for 1000", ACME240315C00012000: "-1 for -49.33" },
    [4, 7, 13],
  ],
  [
    "fidelity's desktop program, with only half of a reverse split",
    `Date,Description,Symbol,Quantity,Price,Amount,Cash Balance,Security Description,Commission,Fees,Account
Sep-9-2024,REVERSE SPLIT R/S FROM 000000101#REOR M1,ACME,20,--,--,"+1,000.00",ACME INC,--,--,Joint
Jan-16-2024,YOU BOUGHT,ACME,100,10.00,"-1,000.00","+1,000.00",ACME INC,--,--,Joint
Jan-2-2024,Electronic Funds Transfer Received,,--,--,"2,000.00","+2,000.00",,--,--,Joint`,
    { USD: "1000", ACME: "100 for 1000" },
    [2],
  ],
  [
    "vanguard, with holdings above its transactions",
    `Account Number,Investment Name,Symbol,Shares,Share Price,Total Value,
1234,INDEX FUND,VFUND,10.5,100,1050,

Account Number,Trade Date,Settlement Date,Transaction Type,Investment Name,Symbol,Shares,Share Price,Commissions and Fees,Net Amount,
1234,2024-12-23,2024-12-23,Withdrawal,CASH,,0.0,1.0,0.0,100.0,
1234,2024-12-20,2024-12-20,Reinvestment (LT gain),INDEX FUND,VFUND,0.5,100.0,0.0,-50.0,
1234,2024-12-20,2024-12-20,Capital gain (LT),INDEX FUND,VFUND,0.0,1.0,0.0,50.0,
1234,2024-01-03,2024-01-04,Buy,INDEX FUND,VFUND,10.0,90.0,0.0,-900.0,
1234,2024-01-02,2024-01-02,Sweep in,VANGUARD FEDERAL MONEY MARKET FUND,VMFXX,0.0,1.0,0.0,-1500.0,
1234,2024-01-02,2024-01-02,Funds Received,CASH,,0.0,1.0,0.0,1500.0,`,
    { USD: "500", VFUND: "10.5 for 950" },
    [2, 9],
  ],
  [
    "vanguard in Britain",
    `Date,Details,Amount,Balance
01/03/2024,Regular Deposit,5000,5000
04/03/2024,"Bought 1,200 World ETF Distributing (WRLD)",-4200.50,799.50
05/04/2024,DIV: WRLD.XLON.GB @ GBP 0.01,12,811.50
Balance,811.50`,
    { GBP: "811.5", "WRLD.L": "1200 for 4200.5" },
    [5],
  ],
  [
    "ibkr's Activity Statement, with a trade on the eve of a split",
    `Account Information,Header,Field Name,Field Value
Account Information,Data,Base Currency,EUR
Trades,Header,DataDiscriminator,Asset Category,Currency,Symbol,Date/Time,Quantity,T. Price,Proceeds,Comm/Fee,Code
Trades,Data,Order,Stocks,USD,ACME,"2024-01-16, 10:00:00",4,100,-400,-1,O
Trades,Data,Trade,Stocks,USD,ACME,"2024-01-16, 10:00:00",4,100,-400,-1,O
Trades,Data,Order,Stocks,USD,ACME,"2024-06-07, 10:00:00",1,120,-120,-1,O
Trades,Header,DataDiscriminator,Asset Category,Currency,Symbol,Date/Time,Quantity,T. Price,Proceeds,Comm in EUR,Code
Trades,Data,Order,Forex,USD,EUR.USD,"2024-01-15, 09:00:00","-1,000",1.1,1100,-2,
Corporate Actions,Header,Asset Category,Currency,Report Date,Date/Time,Description,Quantity,Proceeds
Corporate Actions,Data,Stocks,USD,2024-06-10,"2024-06-07, 20:25:00","ACME(US01) Split 10 for 1 (ACME, ACME INC, US01)",45,0
Deposits & Withdrawals,Header,Currency,Settle Date,Description,Amount
Deposits & Withdrawals,Data,EUR,2024-01-02,Electronic Fund Transfer,1500
Deposits & Withdrawals,Data,Total,,,1500
Dividends,Header,Currency,Date,Description,Amount
Dividends,Data,USD,2024-03-01,ACME(US01) Cash Dividend USD 1 per Share,4
Withholding Tax,Header,Currency,Date,Description,Amount,Code
Withholding Tax,Data,USD,2024-03-01,ACME(US01) Cash Dividend USD 1 per Share - US Tax,-0.6,`,
    { EUR: "498", USD: "581.4", ACME: "50 for 522" },
    [2, 5, 13],
  ],
  [
    "ibkr in French",
    `Transactions,Header,DataDiscriminator,Catégorie d'actifs,Devise,Symbole,Date/Heure,Quantité,Prix trans.,Produit,Comm/Tarif,Code
Transactions,Data,Order,Actions,USD,ACME,"2024-01-16, 10:00:00",9,10,-90,-0.35,O
Opérations sur titres,Header,Catégorie d'actifs,Devise,Date du rapport,Date/Heure,Description,Quantité,Produit
Opérations sur titres,Data,Actions,USD,2024-06-10,"2024-06-07, 20:25:00","ACME(US01) Division 1 pour 3 (ACME, ACME INC, US02)",3,0
Opérations sur titres,Data,Actions,USD,2024-06-10,"2024-06-07, 20:25:00","ACME(US01) Division 1 pour 3 (ACME.OLD, ACME INC, US01)",-9,0
Dépôts et retraits,Header,Devise,Date de règlement,Description,Montant
Dépôts et retraits,Data,USD,2024-01-02,Virement,200`,
    { USD: "109.65", ACME: "3 for 90.35" },
    [],
  ],
  [
    "ibkr in Spanish",
    `Operaciones,Header,DataDiscriminator,Categoría de activo,Divisa,Símbolo,Fecha/Hora,Cantidad,Precio trans.,Productos,Tarifa/com.,Código
Operaciones,Data,Order,Acciones,USD,ACME,"2024-01-16, 10:00:00",9,10,-90,-1,O
Dividendos,Header,Divisa,Fecha,Descripción,Cantidad
Dividendos,Data,USD,2024-01-16,ACME(US01) Dividendo,100`,
    { USD: "9", ACME: "9 for 91" },
    [],
  ],
  [
    "ibkr's Transaction History in Chinese, with a future and a foreign share",
    `总结,Header,域名称,域值
总结,Data,基础货币,USD
Transaction History,Header,日期,账户,说明,交易类型,代码,数量,价格,Price Currency,总额,佣金,净额
Transaction History,Data,2024-03-04,U1,MES 15MAR24,卖,MESH4,-1,101,USD,505,-1,504
Transaction History,Data,2024-03-01,U1,MES 15MAR24,买,MESH4,1,100,USD,-500,-1,-501
Transaction History,Data,2024-02-01,U1,USD Credit Interest,贷方利息,-,-,-,-,1.5,-,1.5
Transaction History,Data,2024-01-16,U1,HARBOUR LTD,买,883,100,8,HKD,-100,-1,-101
Transaction History,Data,2024-01-02,U1,Transfer,存款,-,-,-,-,1000,-,1000`,
    { USD: "903.5", "0883.HK": "100 for 808" },
    [2],
  ],
  [
    "ibkr's Flex query, with section codes and commission details",
    `"BOF","U1","all","3","20240101","20241231"
"HEADER","TRNT","CurrencyPrimary","AssetClass","Symbol","DateTime","Quantity","TradePrice","Proceeds","IBCommission","Buy/Sell"
"DATA","TRNT","USD","STK","ACME","20240116;101500","10","15","-150","-1","BUY"
"DATA","TRNT","USD","OPT","ACME  240315C00020000","20240117;101500","-1","0.5","50","-0.7","SELL"
"EOS","TRNT","2"
"HEADER","UNBC","CurrencyPrimary","AssetClass","Symbol","Date/Time","Buy/Sell","Quantity","Price","TotalCommission"
"DATA","UNBC","USD","STK","ACME","20240116;101500","BUY","10","15","-1"
"HEADER","CTRN","CurrencyPrimary","Date/Time","Amount","Type"
"DATA","CTRN","USD","20240102","500","Deposits/Withdrawals"
"HEADER","RATE","Date/Time","FromCurrency","ToCurrency","Rate"
"DATA","RATE","EUR","20240102","1.1","USD"`,
    { USD: "398.3", ACME: "10 for 151", ACME240315C00020000: "-1 for -49.3" },
    [1, 5, 7, 11],
  ],
  [
    "trading212, with pence, dollars and a split",
    `Action,Time,Ticker,Notes,ID,No. of shares,Price / share,Currency (Price / share),Total,Currency (Total),Withholding tax,Currency (Withholding tax),Stamp duty reserve tax,Currency (Stamp duty reserve tax),Currency conversion fee,Currency (Currency conversion fee)
Deposit,2024-01-02 10:00:00,,,a1,,,,1000.00,GBP,,,,,,
Market buy,2024-01-16 09:00:00,VOD,,EOF1,200,70.00,GBX,140.70,GBP,,,0.70,GBP,,
Limit buy,2024-01-16 15:00:00,ACME,,EOF2,2,125.00,USD,200.40,GBP,,,,,0.40,GBP
Dividend (Dividend),2024-03-01 12:00:00,ACME,,,2,0.85,USD,1.36,GBP,0.30,USD,,,,
Stock split close,2024-06-10 07:00:00,ACME,,EOF3,2,125.00,USD,200.00,GBP,,,,,,
Stock split open,2024-06-10 07:00:01,ACME,,EOF4,10,25.00,USD,200.00,GBP,,,,,,
Card debit,2024-07-01 12:00:00,,,a2,,,,-10.00,GBP,,,,,,`,
    { GBP: "650.26", "VOD.L": "200 for 140.7", ACME: "10 for 250.5" },
    [],
  ],
  [
    "commsec, whose brokerage is only in the total",
    `Date,Reference,Details,Debit($),Credit($),Balance($)
05/03/2024,P3,Direct Transfer - Payee MS FEE,440.00,,0.00
01/03/2024,C2,S 10 NDQ @ 45.000000  ,,440.00,-440.00
02/01/2024,R1,Direct Transfer Drawer MS FEE,,"4,010.00",0.00
02/01/2024,C1,B 100 NDQ @ 40.000000  ,"4,010.00",,4010.00`,
    { "NDQ.AX": "90 for 3609" },
    [],
  ],
  [
    "commsec's summary, with a sale for less than its brokerage",
    `Transaction Summary
Code,Company,Date,Type,Quantity,Unit Price ($),Trade Value ($),Brokerage+GST ($),GST ($),Total Value ($)
NDQ,NASDAQ ETF,02/01/2024,Buy,10,40,400,10,0.91,410
NDQ,NASDAQ ETF,02/01/2024,Sell,-8,60,-480,10,0.91,-470
NDQ,NASDAQ ETF,03/01/2024,Sell,-1,4,-4,10,0.91,6`,
    { AUD: "54", "NDQ.AX": "1 for 41" },
    [],
  ],
  [
    "degiro's account statement in Dutch, with an order in dollars, a split and a new ISIN",
    `Datum,Tijd,Valutadatum,Product,ISIN,Omschrijving,FX,Mutatie,,Saldo,,Order Id
02-09-2024,07:00,02-09-2024,TULIP NV,NL0000000020,"WIJZIGING ISIN: Koop 1.000 @ 0,55 EUR",,EUR,"-550,00",EUR,"0,00",
02-09-2024,07:00,02-09-2024,TULIP NV,NL0000000012,"WIJZIGING ISIN: Verkoop 1.000 @ 0,55 EUR",,EUR,"550,00",EUR,"0,00",
10-06-2024,07:00,10-06-2024,ACME INC,US0000000010,"SPLIT AANPASSING: 20 ACME INC @ 11 USD (US0000000010)",,USD,"-220,00",USD,"0,00",
10-06-2024,07:00,10-06-2024,ACME INC,US0000000010,"SPLIT AANPASSING: 2 ACME INC @ 110 USD (US0000000010)",,USD,"220,00",USD,"220,00",
04-03-2024,07:10,01-03-2024,,,Valuta Creditering,,EUR,"1,55",EUR,"0,00",
04-03-2024,07:10,01-03-2024,,,Valuta Debitering,"1,0968",USD,"-1,70",USD,"0,00",
01-03-2024,08:00,01-03-2024,ACME INC,US0000000010,Dividendbelasting,,USD,"-0,30",USD,"1,70",
01-03-2024,08:00,01-03-2024,ACME INC,US0000000010,Dividend,,USD,"2,00",USD,"2,00",
05-02-2024,07:00,31-01-2024,,,DEGIRO Aansluitingskosten 2024 (Nasdaq - NDQ),,EUR,"-2,50",EUR,"0,00",
17-01-2024,10:00,17-01-2024,FLATEX EURO BANKACCOUNT,NLFLATEXACNT,Degiro Cash Sweep Transfer,,EUR,"-315,00",EUR,"0,00",
16-01-2024,16:00,16-01-2024,ACME INC,US0000000010,Valuta Creditering,"1,0989",USD,"200,00",USD,"0,00",aaaa1111-0001
16-01-2024,16:00,16-01-2024,ACME INC,US0000000010,Valuta Debitering,,EUR,"-182,00",EUR,"315,00",aaaa1111-0001
16-01-2024,16:00,16-01-2024,ACME INC,US0000000010,DEGIRO Transactiekosten en/of kosten van derden,,EUR,"-2,00",EUR,"497,00",aaaa1111-0001
16-01-2024,16:00,16-01-2024,ACME INC,US0000000010,Koop 2 @ 100 USD,,USD,"-200,00",USD,"-200,00",aaaa1111-0001
15-01-2024,09:30,15-01-2024,TULIP NV,NL0000000012,DEGIRO Transactiekosten en/of kosten van derden,,EUR,"-1,00",EUR,"499,00",bbbb2222-0002
15-01-2024,09:30,15-01-2024,TULIP NV,NL0000000012,"Koop 1.000 @ 0,5 EUR",,EUR,"-500,00",EUR,"500,00",bbbb2222-0002
02-01-2024,09:00,02-01-2024,,,iDEAL Deposit,,EUR,"1000,00",EUR,"1000,00",`,
    { EUR: "314.05", NL0000000020: "1000 for 501", US0000000010: "20 for 202.2" },
    [11],
  ],
  [
    "degiro's account statement in German, with pence and a bond that matures",
    `Datum,Uhrzeit,Valutadatum,Produkt,ISIN,Beschreibung,FX,Änderung,,Saldo,,Order-ID
18-10-2024,07:00,18-10-2024,BUND 2024,DE0000000014,Barausgleich Anleihe,,EUR,"1000,00",EUR,"0,00",
16-10-2024,07:00,16-10-2024,BUND 2024,DE0000000014,DELISTING: Verkauf 1.000 zu je 0 EUR (DE0000000014),,EUR,"0,00",EUR,"0,00",
16-01-2024,10:00,16-01-2024,THAMES PLC,GB0000000017,Kauf 4 zu je 496 GBX (GB0000000017),,GBP,"-19,84",GBP,"0,16",cccc3333
15-01-2024,10:00,15-01-2024,BUND 2024,DE0000000014,"Kauf 1.000 zu je 98,5 EUR (DE0000000014)",,EUR,"-985,00",EUR,"0,00",dddd4444
03-01-2024,10:00,03-01-2024,,,Währungswechsel (Einbuchung),"0,8696",GBP,"20,00",GBP,"20,00",
03-01-2024,10:00,03-01-2024,,,Währungswechsel (Ausbuchung),,EUR,"-23,00",EUR,"0,00",
02-01-2024,09:00,02-01-2024,,,flatex Einzahlung,,EUR,"1.100,00",EUR,"0,00",`,
    { EUR: "1092", GBP: "0.16", GB0000000017: "4 for 19.84" },
    [],
  ],
  [
    "degiro's transactions, with the currency in the headings",
    `Date,Time,Product,ISIN,Reference exchange,Venue,Quantity,Price,,Local value,,Value EUR,Exchange rate,AutoFX Fee,Transaction and/or third party fees EUR,Total EUR,Order ID,
16-01-2024,16:00,ACME INC,US0000000010,NDQ,XNAS,2,100.0000,USD,-200.00,USD,-181.55,1.1016,-0.45,-2.00,-184.00,,aaaa1111-0001
16-01-2024,09:35,TULIP NV,NL0000000012,EAM,XAMS,-600,1.2000,EUR,720.00,EUR,720.00,,0.00,-1.00,719.00,,eeee5555-0003
16-01-2024,09:30,TULIP NV,NL0000000012,EAM,XAMS,1000,0.5000,EUR,-500.00,EUR,-500.00,,0.00,-1.00,-501.00,,bbbb2222-0002`,
    { EUR: "34", NL0000000012: "400 for 200.4", US0000000010: "2 for 202.7" },
    [],
  ],
  [
    "etoro, with a split for each position, a coin and a contract for difference",
    `Date,Type,Details,Amount,Units,Realized Equity Change,Realized Equity,Balance,Position ID,Asset type,NWA
02/01/2024 09:00:00,Deposit,1000.00 USD Card,"1,000.00",-,"1,000.00","1,000.00","1,000.00",-,,0.00
16/01/2024 15:00:00,Open Position,ACME/USD,200.00,2,0.00,0,0,11,Stocks,0.00
17/01/2024 15:00:00,Open Position,ACME/USD,110.00,1,0.00,0,0,12,Stocks,0.00
17/01/2024 16:00:00,Open Position,BTC/USD,100.00,0.0025,0.00,0,0,13,Crypto,0.00
18/01/2024 10:00:00,Open Position,VOD.L/GBX,90.00,100,0.00,0,0,14,Stocks,0.00
18/01/2024 10:00:00,SDRT,-,-0.45,-,-0.45,0,0,14,Stocks,0.00
19/01/2024 10:00:00,Open Position,OIL/USD,50.00,7.5,0.00,0,0,15,CFD,0.00
20/01/2024 00:10:00,Overnight fee,Daily,(0.10),-,(0.10),0,0,15,CFD,0.00
22/01/2024 10:00:00,Position closed,OIL/USD,62.00,7.5,12.00,0,0,15,CFD,0.00
01/03/2024 00:10:00,Dividend,ACME/USD,1.70,-,1.70,0,0,11,Stocks,0.00
10/06/2024 07:00:00,corp action: Split,ACME/USD 10:1,0.00,-,0.00,0,0,11,Stocks,0.00
10/06/2024 07:00:01,corp action: Split,ACME/USD 10:1,0.00,-,0.00,0,0,12,Stocks,0.00
01/07/2024 13:00:00,Withdraw Fee,-,-5.00,-,-5.00,0,0,-,,0.00
01/07/2024 13:00:00,Withdrawal Conversion Fee,-,-1.36,-,0.00,0,0,-,,0.00
01/07/2024 13:00:00,Withdraw Request,-,-100.00,-,-100.00,0,0,-,,0.00`,
    { USD: "408.15", ACME: "30 for 310", "BTC-USD": "0.0025 for 100", "VOD.L": "100 for 90" },
    [13, 15],
  ],
  [
    "freetrade, with stamp duty, dollars, a free share and a split",
    `Title,Type,Timestamp,Account Currency,Total Amount in Account Currency,Buy / Sell,Ticker,ISIN,Stamp Duty,Quantity,Order ID,Instrument Currency,Total Amount in Instrument Currency,Price per Share,FX Fee Amount,Dividend Net Distribution Amount,Dividend Withheld Tax Amount,Stock Split Rate of Share Outturn From,Stock Split Rate of Share Outturn To
Withdrawal,WITHDRAWAL,2024-07-01T10:00:00.000Z,GBP,50.00,,,,,,,,,,,,,,
Acme,STOCK_SPLIT,2024-06-10T07:00:00.000Z,GBP,,,ACME,US0000000010,,,,USD,,,,,,1,10
Acme,DIVIDEND,2024-03-01T12:00:00.000Z,GBP,1.36,,ACME,US0000000010,,2.00000000,,USD,,,0.00,1.70,0.30,,
February Statement,MONTHLY_STATEMENT,2024-03-01T00:00:00.000Z,,,,,,,,,,,,,,,,
Gift,FREESHARE_ORDER,2024-02-01T10:00:00.000Z,GBP,5.00,BUY,GIFT,GB0000000025,0.00,1.00000000,F3,GBP,5.00,5.00000000,,,,,
Acme,ORDER,2024-01-16T15:00:00.000Z,GBP,200.80,BUY,ACME,US0000000010,0.00,2.00000000,F2,USD,250.00,125.00000000,0.80,,,,
Thames,ORDER,2024-01-16T09:00:00.000Z,GBP,140.70,BUY,THM,GB0000000017,0.70,200.00000000,F1,GBP,140.00,0.70000000,,,,,
Top up,TOP_UP,2024-01-02T10:00:00.000Z,GBP,1000.00,,,,,,,,,,,,,,`,
    { GBP: "609.86", "THM.L": "200 for 140.7", ACME: "20 for 251", "GIFT.L": "1 for 5" },
    [5],
  ],
  [
    "revolut, with both ways of writing money, a merger and a move between its own companies",
    `Date,Ticker,Type,Quantity,Price per share,Total Amount,Currency,FX Rate
2024-01-02T10:00:00.123Z,,CASH TOP-UP,,,"$1,000",USD,1.1
2024-01-16T15:00:00.123456Z,ACME,BUY - MARKET,2,$100,$201,USD,1.1
2024-01-17T15:00:00.123456Z,OLDCO,BUY - LIMIT,10,USD 5.00,USD 50,USD,1.1
2024-02-01T04:00:00.123456Z,,CUSTODY FEE,,,-$0.09,USD,1.1
2024-03-01T05:00:00.123456Z,ACME,DIVIDEND,,,USD 2,USD,1.1
2024-03-02T05:00:00.123456Z,ACME,DIVIDEND TAX (CORRECTION),,,USD -0.30,USD,1.1
2024-05-02T05:00:00.123456Z,OLDCO,MERGER - STOCK,-10,,USD 0,USD,1.1
2024-05-02T05:00:00.123456Z,NEWCO,MERGER - STOCK,4,,USD 0,USD,1.1
2024-06-10T07:00:00.123456Z,ACME,STOCK SPLIT,18,,USD 0,USD,1.1
2024-08-06T09:00:00.123456Z,ACME,TRANSFER FROM REVOLUT TRADING LTD TO REVOLUT SECURITIES EUROPE UAB,20,,USD 0,USD,1.1
2024-09-02T10:00:00.123Z,,CASH WITHDRAWAL,,,USD -100,USD,1.1`,
    { USD: "650.61", ACME: "20 for 201", NEWCO: "4 for 50" },
    [11],
  ],
  [
    "ofx in the older syntax, with a bill, a written option, a core fund and a split",
    `OFXHEADER:100
DATA:OFXSGML
VERSION:102

<OFX><INVSTMTMSGSRSV1><INVSTMTTRNRS><INVSTMTRS><DTASOF>20241231<CURDEF>USD<INVACCTFROM><BROKERID>fidelity.com<ACCTID>0123</INVACCTFROM><INVTRANLIST><DTSTART>20240101
<INVBANKTRAN><STMTTRN><TRNTYPE>DEP<DTPOSTED>20240102000000.000[-5:EST]<TRNAMT>+00005000.0000<FITID>1<NAME>FUNDS RECEIVED<MEMO></STMTTRN><SUBACCTFUND>CASH</INVBANKTRAN>
<BUYMF><INVBUY><INVTRAN><FITID>2<DTTRADE>20240102</INVTRAN><SECID><UNIQUEID>000000404<UNIQUEIDTYPE>CUSIP</SECID><UNITS>5000<UNITPRICE>1<TOTAL>-5000</INVBUY><BUYTYPE>BUY</BUYMF>
<BUYSTOCK><INVBUY><INVTRAN><FITID>3<DTTRADE>20240116<MEMO>YOU BOUGHT</INVTRAN><SECID><UNIQUEID>000000101<UNIQUEIDTYPE>CUSIP</SECID><UNITS>+0010.000<UNITPRICE>0100.000<COMMISSION>+001.00<TOTAL>-1001.00</INVBUY><BUYTYPE>BUY</BUYSTOCK>
<BUYDEBT><INVBUY><INVTRAN><FITID>4<DTTRADE>20240117</INVTRAN><SECID><UNIQUEID>912797ZZ1<UNIQUEIDTYPE>CUSIP</SECID><UNITS>2000<UNITPRICE>98.5<TOTAL>-1970</INVBUY></BUYDEBT>
<SELLOPT><INVSELL><INVTRAN><FITID>5<DTTRADE>20240201</INVTRAN><SECID><UNIQUEID>OPT1<UNIQUEIDTYPE>OTHER</SECID><UNITS>-1<UNITPRICE>0.5<COMMISSION>0.65<TOTAL>49.35</INVSELL><OPTSELLTYPE>SELLTOOPEN<SHPERCTRCT>100</SELLOPT>
<CLOSUREOPT><INVTRAN><FITID>6<DTTRADE>20240315</INVTRAN><SECID><UNIQUEID>OPT1<UNIQUEIDTYPE>OTHER</SECID><OPTACTION>EXPIRE<UNITS>1<SHPERCTRCT>100</CLOSUREOPT>
<REINVEST><INVTRAN><FITID>7<DTTRADE>20240328</INVTRAN><SECID><UNIQUEID>000000101<UNIQUEIDTYPE>CUSIP</SECID><INCOMETYPE>DIV<TOTAL>-22<UNITS>0.2<UNITPRICE>110</REINVEST>
<REINVEST><INVTRAN><FITID>8<DTTRADE>20240328</INVTRAN><SECID><UNIQUEID>000000404<UNIQUEIDTYPE>CUSIP</SECID><INCOMETYPE>DIV<TOTAL>-4.5<UNITS>4.5<UNITPRICE>1</REINVEST>
<RETOFCAP><INVTRAN><FITID>9<DTTRADE>20240401</INVTRAN><SECID><UNIQUEID>000000101<UNIQUEIDTYPE>CUSIP</SECID><TOTAL>23</RETOFCAP>
<SPLIT><INVTRAN><FITID>10<DTTRADE>20240610</INVTRAN><SECID><UNIQUEID>000000101<UNIQUEIDTYPE>CUSIP</SECID><OLDUNITS>10.2<NEWUNITS>51<NUMERATOR>5<DENOMINATOR>1</SPLIT>
<INVBANKTRAN><STMTTRN><TRNTYPE>OTHER<DTPOSTED>20240701<TRNAMT>-0,97<FITID>11<NAME>LATE SETTLEMENT FEE</STMTTRN><SUBACCTFUND>CASH</INVBANKTRAN>
</INVTRANLIST></INVSTMTRS></INVSTMTTRNRS></INVSTMTMSGSRSV1><SECLISTMSGSRSV1><SECLIST>
<STOCKINFO><SECINFO><SECID><UNIQUEID>000000101<UNIQUEIDTYPE>CUSIP</SECID><SECNAME>ACME &amp; SONS<TICKER>ACME</SECINFO></STOCKINFO>
<MFINFO><SECINFO><SECID><UNIQUEID>000000404<UNIQUEIDTYPE>CUSIP</SECID><SECNAME>MONEY MARKET<TICKER>SPAXX</SECINFO></MFINFO>
<DEBTINFO><SECINFO><SECID><UNIQUEID>912797ZZ1<UNIQUEIDTYPE>CUSIP</SECID><SECNAME>TREASURY BILL</SECINFO><PARVALUE>1000</DEBTINFO>
<OPTINFO><SECINFO><SECID><UNIQUEID>OPT1<UNIQUEIDTYPE>OTHER</SECID><SECNAME>CALL ACME</SECINFO><OPTTYPE>CALL<STRIKEPRICE>120<DTEXPIRE>20240315<SHPERCTRCT>100<SECID><UNIQUEID>000000101<UNIQUEIDTYPE>CUSIP</SECID></OPTINFO>
</SECLIST></SECLISTMSGSRSV1></OFX>`,
    { USD: "2104.88", ACME: "51 for 1000", "912797ZZ1": "2000 for 1970" },
    [7],
  ],
  [
    "ofx as XML, of a workplace plan whose fund has no ticker",
    `<?xml version="1.0" encoding="UTF-8"?>
<?OFX OFXHEADER="200" VERSION="220"?>
<OFX><INVSTMTMSGSRSV1><INVSTMTTRNRS><INVSTMTRS><CURDEF>USD</CURDEF><INVACCTFROM><BROKERID>plan.example</BROKERID><ACCTID>7</ACCTID></INVACCTFROM><INVTRANLIST>
<BUYMF><INVBUY><INVTRAN><FITID>A</FITID><DTTRADE>20240116</DTTRADE><MEMO></MEMO></INVTRAN><SECID><UNIQUEID>00000V303</UNIQUEID></SECID><UNITS>10</UNITS><UNITPRICE>40</UNITPRICE><TOTAL>-400</TOTAL><INV401KSOURCE>PRETAX</INV401KSOURCE></INVBUY><BUYTYPE>BUY</BUYTYPE></BUYMF>
<TRANSFER><INVTRAN><FITID>B</FITID><DTTRADE>20240401</DTTRADE><MEMO>Investment Expense</MEMO></INVTRAN><SECID><UNIQUEID>00000V303</UNIQUEID></SECID><UNITS>-0.1</UNITS><TFERACTION>OUT</TFERACTION><UNITPRICE>42</UNITPRICE></TRANSFER>
</INVTRANLIST></INVSTMTRS></INVSTMTTRNRS></INVSTMTMSGSRSV1>
<SECLISTMSGSRSV1><SECLIST><MFINFO><SECINFO><SECID><UNIQUEID>00000V303</UNIQUEID></SECID><SECNAME>Target 2050 Trust</SECNAME></SECINFO></MFINFO></SECLIST></SECLISTMSGSRSV1></OFX>`,
    { "00000V303": "9.9 for 396" },
    [],
  ],
  [
    "positions at Fidelity, with its core fund, a bill and a written option",
    `Account Number,Account Name,Symbol,Description,Quantity,Last Price,Last Price Change,Current Value,Cost Basis Total,Average Cost Basis,Type
Z1,Joint,SPAXX**,HELD IN MONEY MARKET,,,,"$1,200.50",,,Cash,
Z1,Joint,ACME,ACME INC,10,$120.00,+$1.00,"$1,200.00",$1001.00,$100.10,Cash,
Z1,Joint,912797ZZ1,UNITED STATES TREAS BILLS ZERO CPN,2000,$99.00,--,"$1,980.00","$1,970.00",--,Cash,
Z1,Joint, -ACME260116C150,ACME JAN 16 2026 $150 CALL,-1,$0.40,--,-$40.00,$49.35,$0.49,Margin,
Z1,Joint,Pending Activity,,,,,-$20.00,,,,

"Date downloaded Jun-28-2024 9:29 p.m ET"`,
    { USD: "1180.5", ACME: "10 for 1001", "912797ZZ1": "2000 for 1970", ACME260116C00150000: "-1 for -49.35" },
    [8],
  ],
  [
    "positions at Schwab, one with no cost",
    `"Positions for account Individual ...123 as of 04:15 PM ET, 2024/06/28"

"Symbol","Description","Qty (Quantity)","Price","Mkt Val (Market Value)","Cost Basis","52 Wk High","Security Type",
"BRK/B","BERKSHIRE","3","$400.00","$1,200.00","$1,000.00","$410.00","Equity",
"ACME","ACME INC","10","$120.00","$1,200.00","Incomplete","$130.00","Equity",
"Cash & Cash Investments","--","--","--","$490.20","--","--","Cash and Money Market",
"Account Total","--","--","--","$2,890.20","--","--","--",`,
    { USD: "490.2", "BRK-B": "3 for 1000", ACME: "10 for 1200" },
    [7],
  ],
  [
    "positions at DEGIRO",
    `Product,Symbool/ISIN,Aantal,Slotkoers,Lokale waarde,,Waarde in EUR
CASH & CASH FUND & FTX CASH (EUR),,,,EUR,"314,05","314,05"
ACME INC,US0000000010,20,"11,50",USD,"230,00","210,00"`,
    { EUR: "314.05", US0000000010: "20 for 230" },
    [],
  ],
  [
    "ghostfolio",
    `{"activities": [
{"fee": 0, "quantity": 1, "type": "INTEREST", "unitPrice": 500, "currency": "USD", "dataSource": "MANUAL", "date": "2024-01-01T23:00:00.000Z", "symbol": "Savings"},
{"fee": 2, "quantity": 0.01, "type": "BUY", "unitPrice": 40000, "currency": "USD", "dataSource": "YAHOO", "date": "2024-01-16T00:00:00.000Z", "symbol": "BTCUSD"},
{"fee": 0, "quantity": 1, "type": "LIABILITY", "unitPrice": 9000, "currency": "USD", "dataSource": "MANUAL", "date": "2024-02-01T00:00:00.000Z", "symbol": "Loan"}]}`,
    { USD: "98", "BTC-USD": "0.01 for 402" },
    [4],
  ],
  [
    "wealthfolio, with semicolons and decimal commas",
    `date;symbol;quantity;activityType;unitPrice;currency;fee;amount;isDraft
2024-01-02;$CASH-EUR;1;DEPOSIT;1;EUR;0;1.500,00;false
2024-01-16;SAP.DE;4;BUY;150,25;EUR;4,95;;false
2024-02-01;SAP.DE;2;ADD_HOLDING;100;EUR;0;;false
2024-03-01;SAP.DE;1;SELL;160;EUR;0;;true
2024-06-10;SAP.DE;0;SPLIT;0;EUR;0;2;false`,
    { EUR: "894.05", "SAP.DE": "12 for 805.95" },
    [5],
  ],
  [
    "plain, with every type",
    `date,type,symbol,quantity,price,amount,fee,withholding,currency,toAmount,toCurrency,ratio,acquired,note
2024-01-02,deposit,,,,"5,000.00",,,USD,,,,,"Pay, January"
2024-01-02,opening,ACME,5,80,,,,USD,,,,2020-05-06,
2024-01-03,buy,ACME,10,100,,1,,USD,,,,,
2024-02-15,dividend,ACME,,,10,,1.5,USD,,,,,
2024-03-01,exchange,,,,110,1,,USD,100,EUR,,,
2024-06-10,split,ACME,,,,,,,,,2 for 1,,
2024-07-01,sell,ACME,10,,600,1,,USD,,,,,
2024-07-02,removal,ACME,10,,,,,,,,,,
2024-08-01,interest,,,,2.25,,,USD,,,,,
2024-08-01,other,,,,-20,,,USD,,,,,
2024-08-01,fee,,,,7.5,,,USD,,,,,
2024-08-02,price,ACME,,61,,,,USD,,,,,
2024-09-02,withdrawal,,,,400,,,USD,,,,,`,
    { USD: "4070.25", EUR: "100", ACME: "10 for 500.5" },
    [],
  ],
];
