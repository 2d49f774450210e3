"""Writes reviews.csv: a year of reviews of an imaginary hotel, put together at random."""

import csv
import random
from datetime import date, timedelta
from pathlib import Path

# Each subject's chance of being mentioned, its praise and its faults.
SUBJECTS = {
    "房间": (0.55, "干净 宽敞 安静 舒服", "小 小 旧 潮湿"),
    "早餐": (0.35, "丰富 好吃 不错", "一般 差 贵"),
    "服务": (0.3, "好 周到 热情", "差 一般"),
    "前台": (0.2, "热情 专业", "冷淡 慢"),
    "位置": (0.25, "好 方便", "偏僻"),
    "隔音": (0.15, "好", "差 差 一般"),
    "卫生间": (0.15, "干净 大", "脏 小"),
    "价格": (0.15, "实惠 合理", "高 贵"),
    "设施": (0.12, "齐全 新", "陈旧 简陋"),
    "枕头": (0.06, "舒服", "硬"),
    "电梯": (0.06, "快", "慢"),
}
# Those that come with another, and how often.
COMPANIONS = {
    "卫生间": [("毛巾", 0.45, "干净", "脏 旧"), ("热水", 0.35, "足", "小")],
    "早餐": [("餐厅", 0.3, "宽敞 干净", "拥挤 小"), ("咖啡", 0.2, "香 不错", "一般")],
    "位置": [("地铁站", 0.45, "近", "远"), ("交通", 0.3, "方便 便利", "不方便")],
    "前台": [("服务员", 0.35, "热情 耐心", "冷淡")],
    "枕头": [("床垫", 0.6, "舒服 软", "硬")],
    "隔音": [("走廊", 0.3, "安静", "吵")],
}
PRAISE = ["{}很{}", "{}挺{}的", "{}非常{}", "{}比较{}", "{}也很{}", "{}特别{}"]
BLAME = ["{}太{}了", "{}有点{}", "{}很{}", "{}比较{}", "{}实在太{}", "{}特别{}"]
OPENINGS = ["住了两晚", "带孩子来的", "出差住的", "第一次来", "朋友推荐的", "来杭州玩", "", "", ""]
ENDINGS = {"好评": ["下次还来", "值得推荐", "", ""], "差评": ["不会再来了", "希望改进", "", ""]}


def review(draw: random.Random, rating: str, season: float) -> str:
    """Over the year, the air conditioning is mended and the car park fills up."""

    def clause(subject: str, good: str, bad: str) -> str:
        is_good = draw.random() < (0.85 if rating == "好评" else 0.15)
        forms, words = (PRAISE, good) if is_good else (BLAME, bad)
        return draw.choice(forms).format(subject, draw.choice(words.split()))

    topics = [(subject, *rest) for subject, rest in SUBJECTS.items()]
    topics += [
        ("空调", 0.4 - 0.38 * season, "吵 旧", "吵 旧"),
        ("停车场", 0.35 * season, "小", "小 挤"),
    ]
    clauses = []
    for subject, chance, *words in draw.sample(topics, len(topics)):
        if draw.random() < chance:
            clauses.append(clause(subject, *words))
            others = COMPANIONS.get(subject, [])
            clauses += [clause(x, *said) for x, often, *said in others if draw.random() < often]
    parts = [draw.choice(OPENINGS), *clauses, draw.choice(ENDINGS[rating])]
    return "，".join(filter(None, parts)) + "。" if clauses else review(draw, rating, season)


def main() -> None:
    draw = random.Random(0)
    with open(Path(__file__).with_name("reviews.csv"), "w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file, lineterminator="\n")
        rows.writerow(["日期", "评价", "内容"])
        for day in sorted(draw.choices(range(365), k=720)):
            rating = draw.choice(["好评", "好评", "差评"])
            rows.writerow(
                [date(2023, 1, 1) + timedelta(day), rating, review(draw, rating, day / 365)]
            )


if __name__ == "__main__":
    main()
