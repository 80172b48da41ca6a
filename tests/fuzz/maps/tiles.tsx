<tileset name="tiles" tilewidth="16" tileheight="16" margin="0" spacing="0" tilecount="4" objectalignment="center">
 <tileoffset x="1" y="-2"/>
 <image source="tiles.png"/>
 <tile id="0"><objectgroup><object x="0" y="0" width="16" height="4"/></objectgroup></tile>
 <tile id="1" class="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2"><animation><frame tileid="2" duration="100"/><frame tileid="3" duration="50"/></animation></tile>
</tileset>
