"""Writes reviews.csv: hotel reviews that are put together at random from a few phrases."""

import csv
import random
from pathlib import Path

# Each remark, in the ways that it is worded, with its chance in a bad review and in a good one.
REMARKS = [
    ("房间太小了 房间有点小 很小的房间 客房特别小", 0.42, 0.06),
    ("隔音很差 隔音实在太差 隔音效果很差", 0.34, 0.03),
    ("设施陈旧 设施比较陈旧 设施又陈旧又脏", 0.26, 0.03),
    ("早餐不太好 早餐没有以前好 早餐不是很好", 0.22, 0.02),
    ("空调坏了 空调居然是坏的", 0.14, 0.0),
    ("前台很冷淡 前台特别冷淡", 0.18, 0.0),
    ("房间很干净 房间打扫得很干净 客房干净", 0.05, 0.45),
    ("服务热情 服务非常热情 很热情的服务", 0.02, 0.36),
    ("早餐很丰富 早餐挺丰富的", 0.02, 0.28),
    ("床很舒服 床睡起来很舒服", 0.04, 0.22),
    ("交通方便 交通很方便", 0.3, 0.3),
    ("希望早餐丰富一点 如果房间大就好了 不知道停车方便吗", 0.15, 0.15),
]
OPENINGS = "出差住了{}晚 带家人住了{}晚 和朋友住了{}天 第{}次入住 提前{}天订的"
ASIDES = (
    "晚上十点才到 第二天一早就走了 附近有便利店 楼下是商场 前台送了水果 窗外能看到江 用了会员券 "
    "同事推荐的 对面在修路 是来开会的 那几天一直下雨 行李寄存了半天 步行去了老街 打车花了三十"
)
SIZES = {"差评": 160, "好评": 240}

chance = random.Random(0)


def review(rating: str) -> str:
    remarks = [
        chance.choice(wordings.split())
        for wordings, bad, good in REMARKS
        if chance.random() < (bad if rating == "差评" else good)
    ]
    remarks += chance.sample(ASIDES.split(), 3)
    chance.shuffle(remarks)
    opening = chance.choice(OPENINGS.split()).format(chance.randint(2, 9))
    return "，".join([f"{chance.randint(1, 12)}月{opening}", *remarks]) + "。"


ratings = [rating for rating, size in SIZES.items() for _ in range(size)]
chance.shuffle(ratings)
with open(Path(__file__).with_name("reviews.csv"), "w", encoding="utf-8-sig", newline="") as file:
    table = csv.writer(file, lineterminator="\n")
    table.writerow(["评价", "内容"])
    table.writerows((rating, review(rating)) for rating in ratings)
