<?xml version="1.0"?>
<!DOCTYPE list>
<list kind="a"><!-- one --><item n="1">A &amp; <![CDATA[B]]></item><item/></list>
