$days_before = ($day, $count) -> {
    RETURN CAST(CAST($day AS Date) - DateTime::IntervalFromDays($count) AS String);
};
$is_bot = ($agent) -> { RETURN String::Contains(String::AsciiToLower($agent), "bot"); };

DEFINE SUBQUERY $hits($first, $last) AS
    SELECT user_id, ts, url, item_id, region_id
    FROM RANGE(`//logs/hits/1d`, $first, $last)
    WHERE NOT $is_bot(user_agent);
END DEFINE;

EXPORT $days_before, $hits;
