-- Clicks on adverts, with their campaigns.
DECLARE $day AS String;
$clicks = "//logs/ad_clicks/1d/" || $day;
$out = "//dwh/clicks/" || $day;

INSERT INTO $out WITH TRUNCATE
SELECT c.user_id AS user_id, c.cost AS cost, k.campaign_id AS campaign_id, k.channel AS channel
FROM $clicks AS c
JOIN `//dict/campaigns` AS k ON c.campaign_id = k.campaign_id;
