"""Cuts Chinese text into words and counts them, with jieba's results and jieba's names."""

# The package imports most of these on first use, where editors would not find them.
from fastseg import analyse as analyse
from fastseg import finalseg as finalseg
from fastseg import posseg as posseg
from fastseg._jieba.compat import default_logger as default_logger
from fastseg._jieba.compat import enable_paddle as enable_paddle
from fastseg._jieba.compat import setLogLevel as setLogLevel
from fastseg._jieba.replacement import replace_jieba as replace_jieba
from fastseg._jieba.text import strdecode as strdecode
from fastseg._wordlists.stopwords import stop_words as stop_words
from fastseg.analyzer import Analyzer as Analyzer
from fastseg.analyzer import count as count
from fastseg.categories import CategoryCounts as CategoryCounts
from fastseg.categories import tally as tally
from fastseg.comparison import Comparison as Comparison
from fastseg.comparison import compare as compare
from fastseg.concordance import find as find
from fastseg.corpus import Corpus as Corpus
from fastseg.corpus import read as read
from fastseg.counts import GroupedCounts as GroupedCounts
from fastseg.counts import WordCounter as WordCounter
from fastseg.documents import read_document as read_document
from fastseg.evaluation import evaluate as evaluate
from fastseg.keywords import find_keywords as find_keywords
from fastseg.model import Model as Model
from fastseg.options import Options as Options
from fastseg.summary import Summary as Summary
from fastseg.summary import summarize as summarize
from fastseg.terms import Term as Term
from fastseg.terms import find_terms as find_terms
from fastseg.tokenizer import Tokenizer as Tokenizer
from fastseg.tokenizer import dt as dt
from fastseg.training import train as train

__version__: str
DEFAULT_DICT: None
DEFAULT_DICT_NAME: str
pool: None

add_word = dt.add_word
calc = dt.calc
cut = dt.cut
cut_for_search = dt.cut_for_search
del_word = dt.del_word
get_DAG = dt.get_DAG
get_dict_file = dt.get_dict_file
initialize = dt.initialize
lcut = dt.lcut
lcut_for_search = dt.lcut_for_search
load_userdict = dt.load_userdict
set_dictionary = dt.set_dictionary
spans = dt.spans
suggest_freq = dt.suggest_freq
tokenize = dt.tokenize
user_word_tag_tab = dt.user_word_tag_tab

def get_FREQ(k: str, d: int | None = None) -> int | None: ...
def enable_parallel(processnum: int | None = None) -> None: ...
def disable_parallel() -> None: ...
