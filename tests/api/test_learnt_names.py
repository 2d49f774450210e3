"""`compare` and `find_terms` learn names from their sample."""

import pickle

import corpora
import fastseg

FRAMES = [
    "{}说这件事不好办", "记者采访了{}", "{}表示同意", "我很喜欢{}", "{}同志出席会议", "据{}介绍",
    "今天{}没有来", "省长{}发表讲话", "请{}先生发言", "这是{}写的文章", "给{}打电话", "{}笑了",
]  # fmt: skip


def fitted(texts, **options):
    return fastseg.compare(texts, [i % 2 for i in range(len(texts))], **options).analyzer


def test_a_sure_name_is_whole_everywhere_without_the_tagger_and_keeps_its_kind():
    texts = [frame.format("高育良") for frame in FRAMES] + corpora.news()[:1500]
    analyzer = pickle.loads(pickle.dumps(fitted(texts)))
    assert not analyzer.options.names
    assert "高育良" in analyzer("比高育良好")
    names = {"高育良": "nr", "江泽民": "nr", "北京": "ns", "国务院": "nt"}
    assert names.items() <= analyzer.tokenizer.user_word_tag_tab.items()


def test_a_name_is_a_term_and_a_name_with_a_neighbour_is_not():
    texts = [frame.format("高育良") for frame in FRAMES]
    texts += [f"{start}高育良道" for start in ("于是", "只听", "后来", "这时", "忽然")]
    assert [term[:2] for term in fastseg.find_terms(texts)] == [("高育良", len(texts))]


def test_ordinary_words_are_no_names():
    kinds = fitted(corpora.reviews()[::3]).tokenizer.user_word_tag_tab
    assert kinds["上海"] == "ns"
    assert not kinds.keys() & {"明白", "温馨", "安静", "宝宝", "高兴", "东西", "文明"}


def test_names_can_be_turned_off():
    texts = [frame.format("高育良") for frame in FRAMES]
    assert "高育良" in fitted(texts).tokenizer.user_word_tag_tab
    for options in {"names": False}, {"terms": []}:
        assert "高育良" not in fitted(texts, **options).tokenizer.user_word_tag_tab
