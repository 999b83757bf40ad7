"""Write the same two votes into the current folder, in each way that pandas and openpyxl can."""

import datetime

import openpyxl
import pandas as pd
from openpyxl.utils.datetime import CALENDAR_MAC_1904

votes = pd.DataFrame({"a": ['x, "the" first', "模型"], "b": ["007", "z"], "winner": ["a", "tie"], "n": [0.5, None]})

votes.to_csv("votes-index.csv")
votes.to_csv("votes-no-index-label.csv", index_label=False)
votes.to_csv("votes-utf16.txt", sep="\t", encoding="utf-16", lineterminator="\r\n")
votes.to_csv("votes-german.csv.gz", sep=";", decimal=",", encoding="utf-8-sig")
votes.to_json("votes-lines.json", orient="records", lines=True)
for orient in ("columns", "records", "index", "split", "table"):
    votes.to_json(f"votes-{orient}.json", orient=orient)
    votes.to_json(f"votes-{orient}-pretty.json", orient=orient, indent=2)
with pd.ExcelWriter("votes-offset.xlsx", engine="openpyxl") as writer:
    pd.DataFrame({"notes": ["simulated"]}).to_excel(writer, sheet_name="About")
    votes.to_excel(writer, sheet_name="Votes", startrow=2, startcol=1)

for name in ("types-1900.xlsx", "types-1904.xlsx"):
    book = openpyxl.Workbook()
    if "1904" in name:
        book.epoch = CALENDAR_MAC_1904
    sheet = book.worksheets[0]
    sheet.append(["a", "b", "winner"])
    day = datetime.date(2024, 8, 14)
    sheet.append([day, datetime.datetime.combine(day, datetime.time(9, 30)), datetime.time(18, 5)])
    sheet.append([True, 0.123456789012, 42])
    sheet["B3"].number_format = "0.0%"
    book.save(name)
