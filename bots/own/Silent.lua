-- Never acts.
function getActions() end
